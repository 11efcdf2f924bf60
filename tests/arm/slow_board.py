"""The agent on a slow board: what it samples, what it costs, and the environment that it hands on."""

from __future__ import annotations

from workstation import Workstation, require, require_memory_rate


def memory_rate(host: Workstation) -> str:
    """RAM is sampled at 5 Hz, however slow the board is."""
    host.jetbench("watch", "watch", *host.login, "--duration", "31", "-o", "watch.jbench")
    # The agent takes some seconds to decide which sensors it slows.
    rate_hz = host.recording("watch").sample_rate_hz("ram.used", 10, 30)
    require_memory_rate(rate_hz)
    cpu_percent = host.report("watch")["agent"]["cpu_percent"]
    return f"{rate_hz:.2f} Hz, with the agent at {cpu_percent:.1f}% of a core"


def agent_size(host: Workstation) -> str:
    """The agent is under 8 MiB resident, by its own count and the kernel's, and under 6 MB on disk."""
    # The command is a child of the agent. It lists the size of each process of that program, and of the file.
    script = """sleep 5
        for process in /proc/[0-9]*; do
            if [ "$process/exe" -ef "/proc/$PPID/exe" ]; then grep VmRSS "$process/status"; fi
        done
        stat --dereference --format 'File: %s' "/proc/$PPID/exe" """
    host.run("run", "--", "sh", "-c", script)
    lines = [line.split() for line in host.recording("run").log().splitlines()]
    resident_mib = [int(words[1]) / 1024 for words in lines if words[0] == "VmRSS:"]
    file_mb = next(int(words[1]) / 1e6 for words in lines if words[0] == "File:")
    reported_mib = host.report("run")["agent"]["rss_mib"]
    sizes = (
        f"{sum(resident_mib):.1f} MiB in {len(resident_mib)} processes, {reported_mib:.1f} MiB by its own count; "
        f"{file_mb:.2f} MB on disk"
    )
    require(len(resident_mib) >= 2, f"The agent's processes were not found: {sizes}")
    require(sum(resident_mib) < 8 and reported_mib < 8 and file_mb < 6, f"The agent is too large: {sizes}")
    return sizes


def login_shell(host: Workstation) -> str:
    """A variable from below the interactive guard of .bashrc reaches a command, but not with --clean-env."""
    command = ("--", "sh", "-c", 'echo "core type: ${OPENBLAS_CORETYPE-none}"')
    host.board.shell("{ cat /etc/skel/.bashrc; echo 'export OPENBLAS_CORETYPE=ARMV8'; } >.bashrc")
    try:
        require(not host.board.shell('echo "$OPENBLAS_CORETYPE"'), "The guard lets any SSH command see the variable.")
        host.run("login", *command)
        printed = host.recording("login").log()
        require(printed == "core type: ARMV8", f"The command printed {printed!r}.")
        host.run("clean", "--clean-env", *command)
        printed = host.recording("clean").log()
        require(printed == "core type: none", f"With --clean-env the command printed {printed!r}.")
    finally:
        host.board.shell("cp /etc/skel/.bashrc .bashrc")
    return "OPENBLAS_CORETYPE is ARMV8, and unset with --clean-env"
