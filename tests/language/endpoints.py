"""Faults and dialects of OpenAI-style servers, from a stand-in that streams as vLLM does."""

import contextlib
import http.server
import json
import threading
import time
import unittest

from servers import LanguageRecording, free_port

KEY = "sk-0123456789abcdef"


class StandInServer(http.server.BaseHTTPRequestHandler):
    """The model's name says how it behaves. Faults wait for a request of the full length, and so for the measuring."""

    protocol_version = "HTTP/1.1"

    def log_message(self, *_):
        pass

    def do_GET(self):
        self.answer(404, {"detail": "Not Found"})

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        name = request["model"]
        self.server.requests.append(request)
        if name == "wrong-key":
            self.answer(401, {"error": {"message": f"Incorrect key: {self.headers['Authorization']}"}})
        elif name == "strict" and ("ignore_eos" in request or "messages" in request):
            self.answer(400, {"object": "error", "message": "Extra inputs are not permitted"})
        elif name == "missing":
            self.answer(404, {"object": "error", "message": f"The model does not exist at {self.path}"})
        else:
            self.send_response(200)
            self.send_header("Transfer-Encoding", "chunked")
            self.end_headers()
            with contextlib.suppress(OSError):
                self.stream(request, name)
            self.close_connection = True

    def answer(self, status, body):
        self.send_response(status)
        self.send_header("Content-Length", len(json.dumps(body)))
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def chunk(self, data):
        self.wfile.write(b"%x\r\n%s\r\n" % (len(data), data))

    def event(self, **fields):
        data = f"data: {json.dumps(fields, ensure_ascii=False)}\r\n\r\n".encode()
        middle = max(data.find("é".encode()), 0) + 1
        self.chunk(data[:middle])
        self.chunk(data[middle:])

    def stream(self, request, name):
        is_chat, wanted = "messages" in request, request["max_tokens"]
        prompt = 2 * len((request["messages"][0]["content"] if is_chat else request["prompt"]).split()) + 20
        size = 4 if name.endswith("fours") else 1
        if is_chat:
            self.event(choices=[{"delta": {"role": "assistant", "content": ""}}])
        time.sleep(0.5 if name == "slow-prefill" and wanted > 8 else 0.05)
        for count in range(size, wanted + 1, size):
            if count == 21 and name in ("half", "cut", "error", "aborts", "stalls"):
                self.fail(name)
                return
            usage = {"prompt_tokens": prompt, "completion_tokens": count} if name == "counted-fours" else None
            self.event(choices=[{"delta": {"reasoning_content": "é"}} if is_chat else {"text": "é"}], usage=usage)
            time.sleep((0.2 if count % 4 == 0 else 0.001) if name == "bursts" else 0.005 * size)
        self.event(choices=[{"delta": {}, "finish_reason": "length"}])
        if name != "no-usage":
            self.event(choices=[], usage={"prompt_tokens": prompt, "completion_tokens": wanted})
        self.chunk(b"data: [DONE]\n\n")
        self.chunk(b"")

    def fail(self, name):
        if name == "half":
            self.chunk(b'data: {"choices": [{"del')
        elif name == "error":
            self.event(error={"message": "The engine is dead"})
        elif name == "aborts":
            self.event(choices=[{"delta": {}, "finish_reason": "abort"}])
        while name == "stalls":
            self.chunk(b": ping\n\n")
            time.sleep(0.2)


class Endpoints(LanguageRecording):
    def setUp(self):
        super().setUp()
        self.server = self.enterContext(http.server.ThreadingHTTPServer(("127.0.0.1", 0), StandInServer))
        self.server.requests = []
        threading.Thread(target=self.server.serve_forever).start()
        self.addCleanup(self.server.shutdown)
        self.address = f"127.0.0.1:{self.server.server_port}"

    def run_models(self, *names, status=0, **settings):
        return self.run_plan(*({"model": name, "endpoint": self.address, **settings} for name in names), status=status)

    def test_tokens_are_counted_as_the_server_does_and_never_by_chunks(self):
        for case in self.run_models("plain", "fours", "counted-fours", "strict"):
            tokens, first_chunk = case["tokens"], 4 if "fours" in case["model"] else 1
            self.assertEqual((tokens["prompt"], tokens["output"]), (96, 32))
            self.assertTrue(16 < case["steps"] / tokens["requests"] <= 32 - first_chunk, case["steps"])
            self.assertGreater(tokens["first_token_ms"]["min"], 50)  # The first chunk, with the role, is no token.
            self.assertAlmostEqual(tokens["decode_per_s"] * tokens["per_token_ms"]["mean"] / 1000, 1, delta=0.01)
        starts = [each["messages"][0]["content"][:15] for each in self.server.requests if each["model"] == "plain"]
        self.assertEqual(len(set(starts)), len(starts))

    def test_bursts_and_a_slow_prefill_do_not_pass_for_speed(self):
        self.run_models("plain", "bursts", output_tokens=12)
        self.assertRegex(self.report["verdict"], r"^plain: .* plain is \S+ as fast as bursts\.$")
        files = []
        for name in ("plain", "slow-prefill"):
            self.run_models(name, repeats=3, duration_s=0.01, output_tokens=12)
            files.append(self.output.rename(self.folder / f"{name}.jbench"))
        compared = self.jetbench("compare", *files, "--fail-if-slower", 5, status=4)
        self.assertRegex(compared, r"reads prompts at 0\.")
        self.assertIn("exceeds the limit: its time to the first token", compared + self.errors)

    def test_concurrent_requests_are_recorded_in_order(self):
        self.run_models("fours", batch=5)
        first = sorted(self.records("request"), key=lambda each: each["sent_us"])[:5]
        self.assertLess(max(each["sent_us"] for each in first), min(each["last_us"] for each in first))
        ends = [each["t"] + sum(each["dt"]) for each in self.records("steps")]
        self.assertTrue(all(end <= each["t"] for end, each in zip(ends, self.records("steps")[1:], strict=False)))

    def test_a_fault_fails_its_case_and_keeps_the_tokens_so_far(self):
        reasons = {
            "half": "in the middle of an event",
            "cut": "before its last event",
            "error": "The engine is dead",
            "aborts": "aborted its answer",
            "stalls": "no token for 3 s",
        }
        *failed, last = self.run_models(*reasons, "plain", status=1, timeout_s=3)
        for case in failed:
            self.assertIn(reasons[case["model"]], case["reason"])
            self.assertEqual((case["status"], case["tokens"]["output"]), ("failed", 20))
            self.assertIn(case["steps"], range(1, 20))
        self.assertEqual(last["status"], "ok")

    def test_a_refusal_is_quoted_without_the_key(self):
        self.environment["JETBENCH_API_KEY"] = KEY + "\n"
        key, missing, uncounted = self.run_models("wrong-key", "missing", "no-usage", status=1)
        self.assertIn("HTTP 401. Incorrect key: Bearer", key["reason"])
        self.assertNotIn(KEY, self.output.read_text() + self.errors)
        self.assertIn("does not exist at /v1/chat/completions", missing["reason"])
        self.assertIn("does not report how many tokens", uncounted["reason"])
        self.address = f"http://127.0.0.1:{free_port()}/v1/chat/completions"
        self.assertIn("Connection refused", self.run_models("plain", status=1)[0]["reason"])

    def test_prompts_as_people_save_them(self):
        forms = [
            b"One thing\n\xc3\xa9 two\n",
            b"\xef\xbb\xbfOne thing \r\n\r\n\xc3\xa9 two",
            b'{"prompt": "One thing"}\n{"messages": [{"role": "user", "content": [{"text": "\\u00e9 two"}]}]}\n',
            b'[\n  "One thing",\n  {"text": "\xc3\xa9 two"}\n]',
        ]
        for number, content in enumerate(forms):
            (self.folder / f"{number}.txt").write_bytes(content)
        shared = {"endpoint": self.address, "prompt_tokens": None, "output_tokens": 2, "batch": 2, "duration_s": 0.01}
        self.run_plan(*({**shared, "model": str(each), "prompts": f"{each}.txt"} for each in range(len(forms))))
        for number in range(len(forms)):
            sent = [each["messages"][0]["content"] for each in self.server.requests if each["model"] == str(number)]
            self.assertEqual({each.partition("\n\n")[2] for each in sent[2:]}, {"One thing", "é two"})

    def test_wrong_settings_are_refused_before_anything_runs(self):
        for name, content in {
            "wide": "Hi".encode("utf-16"),
            "half": b'{"prompt": "a"}\n{"pro',
            "q": b'{"q": 1}',
        }.items():
            (self.folder / name).write_bytes(content)
        served = ["--model", "m", "--endpoint", self.address]
        for options, words in [
            ([*served, "--prompts", self.folder / "wide"], "not text in UTF-8"),
            ([*served, "--prompts", self.folder / "half"], "Entry 2 is not valid JSON"),
            ([*served, "--prompts", self.folder / "q"], 'Entry 1 has no "prompt"'),
            ([*served, "--prompt-tokens", "8,x"], '"x" is not a valid number of prompt tokens'),
            ([*served, "--gpu-layers", 3], "not possible in endpoint"),
            ([*served, "--concurrency", 257], "from 1 to 256"),
            (["--model", "m", "--endpoint", f"http://me:{KEY}@{self.address}"], "Leave out any user"),
            (["--model", "m", "--endpoint", f"https://{self.address}"], "plain HTTP"),
            (["--model", "resnet18", "--concurrency", 2], "--concurrency does not go with"),
        ]:
            self.jetbench("run", "--board", "local", "-o", self.output, *options, status=2)
            self.assertIn(words, self.errors)
            self.assertNotIn(KEY, self.errors)
        self.assertEqual(self.server.requests, [])


if __name__ == "__main__":
    unittest.main()
