"""`jetbench verify`, and the folder that it writes."""

from __future__ import annotations

import json
from collections import Counter
from pathlib import Path

from board import USER
from workstation import Workstation, names_of, require


def require_anonymous(folder: Path, private_words: list[str]) -> None:
    for file in filter(Path.is_file, folder.rglob("*")):
        for word in private_words:
            require(word.encode() not in file.read_bytes(), f"{file} contains {word!r}.")


def verify(host: Workstation) -> str:
    """`jetbench verify` passes with root, and its snapshot replays on the host as this board."""
    board, folder = host.board, host.folder / "verified"
    arguments = ("verify", *host.login, "-o", folder.name, "--json", "--sudo", "--password-stdin")
    status, output = host.attempt("verify", *arguments, stdin=board.password + "\n")
    checks = json.loads(output)["checks"] if output else []
    failures = [f"{check['name']}: {check['detail']}" for check in checks if check["status"] == "failed"]
    host.require_status("verify", status, 1 if failures else 0)
    require(not failures, "; ".join(failures))
    for check in checks:
        require(check["name"] and check["detail"], f"A check has no name or no detail: {check}")
        require(check["status"] in ("passed", "skipped"), f"{check['name']} is {check['status']}.")
    counts = Counter(check["status"] for check in checks)
    require(counts["passed"] > 0, "No check passed.")
    require(counts["skipped"] > 0, "No check was skipped, although the board has no GPU.")

    saved = json.loads((folder / "report.json").read_text())["checks"]
    require(names_of(saved) == names_of(checks), f"report.json has other checks: {names_of(saved)}")
    page = (folder / "report.md").read_text()
    unlisted = [name for name in names_of(checks) if name not in page]
    require(not unlisted, f"report.md leaves out {unlisted}.")
    require_anonymous(folder, [board.shell("hostname"), USER, "127.0.0.1", board.password])

    replay = json.loads(host.jetbench("replay", "check", "--board=local", f"--sysroot={folder / 'sysroot'}", "--json"))
    ram_mib, replayed_mib = board.meminfo_mib("MemTotal"), replay["board"]["ram_mib"]
    require(replayed_mib == ram_mib, f"The snapshot has {replayed_mib} MiB of RAM, and the board {ram_mib} MiB.")
    require("ram.used" in names_of(replay["channels"]), "The snapshot gives no ram.used.")
    return (
        f"{counts['passed']} passed and {counts['skipped']} skipped; "
        f"the snapshot replays with {ram_mib} MiB and {len(replay['channels'])} channels"
    )
