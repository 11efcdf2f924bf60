"""Made-up Jetson runs that are wrong throughout, or only in their tail. As in generated.py, nothing was measured."""

from generated import RESNET, SCRIPT, like_a_log, scenario
from jetson import NANO, ORIN, Jetson, board, with_caps
from trial import Truth

XAVIER_NX_MODES = {"MODE_15W_2CORE": (0, 1109, 2, 1907), "MODE_15W_6CORE": (0, 1109, 6, 1420)}


def xavier_nx(modes):
    return with_caps(board("Xavier NX", 7760, 1109, modes), XAVIER_NX_MODES)


@scenario
def a_neighbour_touches_only_the_tail(rng):
    jetson = Jetson(rng, ORIN)
    busy = {"others": 100, "processes": [{"name": "python3 label_images.py", "pid": 812, "cpu_percent": 98}]}

    def state(time_s):
        if not 5 <= time_s < 10:
            return {"step_ms": 20}
        return {**busy, "step_ms": rng.uniform(31, 38) if round(time_s * 50) % 17 < 1 else 20}

    began_s = jetson.run(RESNET, 20, state)
    return jetson, Truth("other-load", (began_s + 5, began_s + 10), ('"python3 label_images.py" (PID 812)',))


@scenario
def a_sweep_waits_for_cores(rng):
    jetson = Jetson(rng, ORIN)
    for batch in (1, 2, 4):
        waiting = {"step_ms": 9 * batch, "case.cpu": 50, "case.cpu_wait": 50, "others": 300}
        jetson.run({**RESNET, "device": "cpu", "batch": batch}, 1.9, waiting)
    return jetson, Truth("other-load")


@scenario
def more_threads_than_cores(rng):
    jetson = Jetson(rng, ORIN)
    jetson.run({**RESNET, "device": "cpu"}, 6, {"step_ms": 90, "case.cpu_wait": 300}, threads=16)
    return jetson, Truth("too-many-threads", words=("16 threads",))


@scenario
def a_spike_every_thirty_frames(rng):
    jetson = Jetson(rng, ORIN)
    frames = iter(range(10_000))
    jetson.run(RESNET, 15, lambda _: {"step_ms": 90 if next(frames) % 30 == 29 else 25})
    return jetson, Truth("periodic-spikes", words=("every 30 steps",), bottleneck="gpu")


@scenario
def steps_decay(rng):
    jetson = Jetson(rng, ORIN)
    jetson.run(RESNET, 30, lambda time_s: {"step_ms": 20 + time_s})
    return jetson, Truth("slow-decay")


@scenario
def memory_grows(rng):
    jetson = Jetson(rng, ORIN)
    jetson.run(RESNET, 30, lambda time_s: {"step_ms": 20, "case.rss": 900 + 10 * time_s})
    return jetson, Truth("memory-growth", words=("MiB per minute", "full in"), confidence="likely")


@scenario
def negative_memory_levels_off(rng):
    jetson = Jetson(rng, ORIN)
    jetson.run(RESNET, 30, lambda time_s: {"step_ms": 20, "case.rss": 900 + 20 * min(time_s, 15)})
    return jetson, Truth()


@scenario
def timing_misses_the_gpus_work(rng):
    jetson = Jetson(rng, ORIN)
    jetson.run(SCRIPT, 6, {"step_ms": 21, "pause_ms": 100})
    return jetson, Truth("unsynced-timing", words=("synchronize",), bottleneck="gpu")


@scenario
def one_thread_feeds_the_gpu(rng):
    jetson = Jetson(rng, ORIN)
    jetson.run(SCRIPT, 6, {"step_ms": 40, "gpu.load": 15})
    return jetson, Truth("cpu-bound", bottleneck="cpu-core")


@scenario
def int8_on_a_nano(rng):
    jetson = Jetson(rng, NANO)
    jetson.run({**RESNET, "runtime": "tensorrt", "precision": "int8"}, 4, {"step_ms": 60})
    return jetson, Truth("int8-no-gain", words=("FP16",), confidence="certain")


@scenario
def the_board_restarts_under_load(rng):
    jetson = Jetson(rng, NANO, like_a_log)
    jetson.hold(6, jetson.working())
    jetson.add("interruption", cause="reboot", problem={"what": "The board restarted."})
    return jetson, Truth("weak-supply", (3, 6), ("barrel jack",))


@scenario
def the_supply_sags(rng):
    jetson = Jetson(rng, ORIN)
    sagging = {"step_ms": 45, "overcurrent.oc1": 20}
    began_s = jetson.run(RESNET, 20, lambda time_s: sagging if 6 <= time_s < 12 else {"step_ms": 20})
    return jetson, Truth("weak-supply", (began_s + 6, began_s + 12), ("voltage",))


@scenario
def one_thread_in_a_mode_of_six_cores(rng):
    jetson = Jetson(rng, xavier_nx({"MODE_15W_6CORE": 2, "MODE_15W_2CORE": 0}))
    jetson.run({**RESNET, "device": "cpu"}, 6, {"step_ms": 300})
    return jetson, Truth("power-mode", words=("same power budget", "nvpmodel -m 0"), bottleneck="cpu-core")


@scenario
def many_threads_in_a_mode_of_two_cores(rng):
    jetson = Jetson(rng, xavier_nx({"MODE_15W_2CORE": 0, "MODE_15W_6CORE": 2}))
    jetson.run({**RESNET, "device": "cpu"}, 6, {"step_ms": 300, "case.cpu": 380, "cpu.load": 99})
    return jetson, Truth("power-mode", words=("more cores", "nvpmodel -m 2"), bottleneck="cpu")
