"""Made-up Jetson runs after public reports, and negative tests. Each returns its recording and the truth about it."""

import random
import sys
from pathlib import Path

from jetson import NANO, ORIN, ORIN_AT_30W, ORIN_AT_50W, ORIN_NANO_AT_15W, ORIN_NX_AT_15W, TX1, XAVIER, Jetson
from trial import Truth

SCENARIOS = []
RESNET = {"model": "resnet50"}
CIFAR = {"model": "cifar-cnn", "mode": "training", "batch": 64}
SCRIPT = {"command": ["python3", "detect.py"], "step_pattern": "ultralytics"}
BROWSER = [{"name": "chromium", "cpu_percent": 4, "rss_kib": 1_700_000}]
SWAPPING = {"ram.available": 60, "swap.used": 1500, "swap.in": 35, "swap.out": 30, "faults.major": 4000}
HOT = {"temp.gpu": 97.5, "temp.cpu": 95}
STALL = {"step_ms": 1500, "gpu.load": 0, "case.cpu": 0, "gpu.clock": 77, "cpu0.clock": 102}


def scenario(function):
    SCENARIOS.append(function)
    return function


def with_spell(jetson, normal, spell, case=RESNET, length_s=None):
    """Twenty seconds, some of which differ. Returns when."""
    start_s = jetson.rng.uniform(3, 8)
    end_s = start_s + (length_s or jetson.rng.uniform(4, 9))
    began_s = jetson.run(case, 20, lambda t: {**normal, **spell} if start_s <= t < end_s else normal)
    return began_s + start_s, began_s + end_s


def in_turns(rng, states, seconds):
    """A state that changes at random every so many seconds."""
    order = [rng.choice(states) for _ in range(1000)]
    return lambda t: order[int(t / seconds)]


def like_a_log(channel):
    return channel.startswith(("cpu", "gpu.clock", "gpu.load", "temp.", "ram.used", "swap.used"))


@scenario
def training_thrashes(rng):
    jetson = Jetson(rng, NANO)
    thrash = {**SWAPPING, "step_ms": 105, "case.faults": 3500, "gpu.load": 3, "gpu.clock": 77, "others": 90}
    interval_s = with_spell(jetson, {"step_ms": 2.1, "processes": BROWSER}, thrash, CIFAR)
    return jetson, Truth("memory-pressure", interval_s, ("chromium", "the GPU cannot use swap"))


@scenario
def training_thrashes_throughout(rng):
    jetson = Jetson(rng, NANO)
    states = [{**SWAPPING, "step_ms": step_ms, "gpu.load": 8} for step_ms in (60, 105, 200)]
    jetson.run(CIFAR, 20, in_turns(rng, states, 0.7))
    return jetson, Truth("memory-pressure")


@scenario
def one_repeat_of_three_thrashes(rng):
    jetson = Jetson(rng, NANO)
    jetson.run(CIFAR, 5, {"step_ms": 2.1})
    began_s = jetson.run(CIFAR, 5, {**SWAPPING, "step_ms": 105})
    jetson.run(CIFAR, 5, {"step_ms": 2.1})
    return jetson, Truth("memory-pressure", (began_s, began_s + 5))


@scenario
def the_allocator_hoards(rng):
    jetson = Jetson(rng, NANO)
    jetson.run(CIFAR, 10, {**SWAPPING, "step_ms": 105, "case.gpu_reserved": 1600, "case.gpu_allocated": 300})
    return jetson, Truth("memory-pressure")


@scenario
def first_pass_takes_a_minute(rng):
    jetson = Jetson(rng, NANO)
    began_s = jetson.run(CIFAR, 5, {"step_ms": 2.1}, {"first-step": rng.uniform(60, 90)})
    return jetson, Truth("slow-start", (2, began_s), ("first step",))


@scenario
def tiny_network_loses_on_the_gpu(rng):
    jetson = Jetson(rng, XAVIER)
    tiny = {"model": "tiny-mlp", "mode": "training"}
    for batch, cpu_ms, gpu_ms in [(32, 3.27, 5.62), (512, 3.5, 5.6), (8192, 9, 5.9)]:
        jetson.run({**tiny, "batch": batch, "device": "cpu"}, 3, {"step_ms": cpu_ms})
        on_gpu = {"step_ms": gpu_ms, "copy_ms": 0.56, "gpu.load": 10}
        jetson.run({**tiny, "batch": batch, "copy": "pageable"}, 3, on_gpu)
    jetson.run({**tiny, "batch": 32, "copy": "pinned"}, 3, {"step_ms": 5.55, "copy_ms": 0.55, "gpu.load": 10})
    jetson.run({"model": "resnet18", "device": "cpu"}, 3, {"step_ms": 190})
    jetson.run({"model": "resnet18"}, 3, {"step_ms": 9})
    return jetson, Truth("too-small-for-gpu", words=("Copying takes 10%", "launches", "between batch 512 and 8192"))


@scenario
def batch_does_not_fit(rng):
    jetson = Jetson(rng, NANO)
    problem = {"what": "The case ran out of memory.", "because": "CUDA out of memory."}
    state = {"step_ms": 900, "ram.available": 180, "processes": BROWSER}
    jetson.run({**RESNET, "batch": 32}, 3, state, end={"status": "failed", "problem": problem})
    return jetson, Truth("out-of-memory", words=("chromium", "share the same RAM"))


GOVERNED = [{"step_ms": 30 * 998 / mhz, "gpu.clock": mhz} for mhz in (998, 998, 998, 460, 230, 153)]


@scenario
def clocks_wander(rng):
    jetson = Jetson(rng, TX1)
    jetson.run({"model": "inception-bn"}, 20, in_turns(rng, GOVERNED, rng.uniform(0.25, 1)))
    return jetson, Truth("clock-scaling", words=("GPU clock", "jetson_clocks"))


@scenario
def memory_clock_drops(rng):
    jetson = Jetson(rng, TX1)
    interval_s = with_spell(jetson, {"step_ms": 30}, {"step_ms": 48, "emc.clock": 665})
    return jetson, Truth("clock-scaling", interval_s, ("memory clock",))


@scenario
def a_camera_leaves_the_clock_low(rng):
    jetson = Jetson(rng, ORIN)
    jetson.run({**RESNET, "fps": 30}, 10, {"step_ms": 16, "pause_ms": 17, "gpu.clock": 306, "gpu.load": 48})
    return jetson, Truth("clock-scaling", words=("306 MHz of 1300 MHz",))


def lenet_in_both(jetson, half_ms):
    lenet = {"model": "mnist-lenet", "batch": 2}
    jetson.run(lenet, 3, {"step_ms": 0.58})
    jetson.run({**lenet, "precision": "fp16"}, 3, {"step_ms": half_ms})
    jetson.profile(-2, {"conv1": 0.1, "conv2": 0.16, "ip1": 0.28, "ip2": 0.04})
    jetson.profile(-1, {"conv1": 0.08, "conv2": 0.11, "ip1": 0.46, "ip2": 0.08})


@scenario
def lenet_is_slower_in_fp16(rng):
    jetson = Jetson(rng, TX1)
    lenet_in_both(jetson, 0.73)
    return jetson, Truth("fp16-no-gain", words=("ip1: 0.460 ms in FP16, 0.280 ms in FP32",))


@scenario
def wheel_without_cuda(rng):
    jetson = Jetson(rng, {**NANO, "l4t": "32.7.1"})
    jetson.run({**RESNET, "device": "cpu"}, 8, {"step_ms": 600})
    jetson.add("pytorch", version="1.10.2", libraries="/opt/torch/lib", cuda=False)
    return jetson, Truth("cpu-only-build", words=("JetPack 4",))


@scenario
def script_stays_on_the_cpu(rng):
    jetson = Jetson(rng, NANO)
    jetson.run(SCRIPT, 10, {"step_ms": 400, "gpu.load": 0, "gpu.clock": 77})
    return jetson, Truth("gpu-unused")


@scenario
def mode_caps_the_gpu(rng):
    jetson = Jetson(rng, ORIN_AT_50W)
    jetson.run(RESNET, 10, {"step_ms": 10})
    return jetson, Truth("power-mode", words=("816 MHz of its 1300 MHz", "MAXN: sudo nvpmodel -m 0"))


@scenario
def the_faster_mode_takes_a_reboot(rng):
    jetson = Jetson(rng, ORIN_AT_30W)
    jetson.run(RESNET, 10, {"step_ms": 14})
    return jetson, Truth("power-mode", words=("612 MHz of its 1300 MHz", "MAXN, which needs a reboot"))


@scenario
def the_fastest_mode_is_the_owners(rng):
    jetson = Jetson(rng, ORIN_NANO_AT_15W)
    jetson.run(RESNET, 10, {"step_ms": 14})
    return jetson, Truth("power-mode", words=("ROBOT: sudo nvpmodel -m 3",))


@scenario
def a_larger_budget_with_a_lower_clock(rng):
    jetson = Jetson(rng, ORIN_NX_AT_15W)
    jetson.run(RESNET, 10, {"step_ms": 14})
    return jetson, Truth()


@scenario
def two_modes_side_by_side(rng):
    jetson = Jetson(rng, ORIN_AT_30W)
    jetson.run({**RESNET, "power_mode": "MODE_30W"}, 5, {"step_ms": 14})
    jetson.run({**RESNET, "power_mode": "MODE_50W"}, 5, {"step_ms": 9, "gpu.clock": 816})
    return jetson, Truth("power-mode", words=("In mode MODE_50W", "nvpmodel -m 3"))


@scenario
def heat_throttles(rng):
    jetson = Jetson(rng, NANO)
    throttled = {**HOT, "step_ms": 126, "gpu.clock": 614, "throttle.gpu-balanced": 3}
    interval_s = with_spell(jetson, {"step_ms": 85, "temp.gpu": 93}, throttled)
    return jetson, Truth("thermal-throttle", interval_s, ("Mode 5W",))


def from_then_on(jetson, changed):
    """Forty seconds that begin well. Returns when they were changed."""
    change_s = jetson.rng.uniform(4, 14)
    began_s = jetson.run(RESNET, 40, lambda t: changed if t >= change_s else {"step_ms": 85})
    return began_s + change_s, began_s + 40


@scenario
def a_xavier_heats_up_and_stays_throttled(rng):
    jetson = Jetson(rng, XAVIER)
    throttled = {"temp.gpu": 91, "step_ms": rng.uniform(98, 110), "gpu.clock": 1109, "throttle.gpu-balanced": 1}
    return jetson, Truth("thermal-throttle", from_then_on(jetson, throttled), ("at 91 °C", "MODE_30W_ALL"))


@scenario
def the_clock_falls_for_good(rng):
    jetson = Jetson(rng, NANO)
    return jetson, Truth("clock-scaling", from_then_on(jetson, {"step_ms": 170, "gpu.clock": 460}))


@scenario
def steps_stay_half_as_long_again(rng):
    jetson = Jetson(rng, NANO)
    return jetson, Truth("unexplained", from_then_on(jetson, {"step_ms": 132}))


@scenario
def loading_thrashes_between_the_steps(rng):
    jetson = Jetson(rng, NANO)
    loading = {**SWAPPING, "pause_ms": 1500, "gpu.load": 3}
    interval_s = with_spell(jetson, {"step_ms": 85}, loading, SCRIPT, length_s=6)
    return jetson, Truth("memory-pressure", interval_s, ("were delayed",), lag_s=2)


def given_up_on(jetson, state):
    """The user stops a step that does not return."""
    jetson.run(CIFAR, 5, {"step_ms": 2.1})
    jetson.records.pop()
    jetson.hold(30, {**jetson.working(), "gpu.load": 0, **state})
    jetson.add("case_end", status="cancelled")
    return jetson.now_s - 30, jetson.now_s


@scenario
def a_step_thrashes_for_ever(rng):
    jetson = Jetson(rng, NANO)
    return jetson, Truth("memory-pressure", given_up_on(jetson, SWAPPING))


@scenario
def a_step_hangs(rng):
    jetson = Jetson(rng, NANO)
    return jetson, Truth("unexplained", given_up_on(jetson, {"case.cpu": 0}), ("No step finished for 30", "waiting"))


@scenario
def current_spikes(rng):
    jetson = Jetson(rng, ORIN)
    interval_s = with_spell(jetson, {"step_ms": 7}, {"step_ms": 11, "overcurrent.oc3": 40})
    return jetson, Truth("over-current", interval_s, ("MODE_50W",))


@scenario
def a_neighbour_takes_the_gpu(rng):
    jetson = Jetson(rng, ORIN)
    neighbour = [{"name": "llama-server", "cpu_percent": 12, "rss_kib": 400_000, "gpu_kib": 4_500_000}]
    shared = {"step_ms": 15, "gpu.load": 99, "gpu.memory": 5200, "others": 16, "processes": neighbour}
    return jetson, Truth("other-load", with_spell(jetson, {"step_ms": 7}, shared), ("llama-server", "GPU"))


@scenario
def boxes_take_longer_than_the_network(rng):
    jetson = Jetson(rng, ORIN)
    jetson.run(SCRIPT, 6, {"step_ms": 10, "pause_ms": 31, "gpu.load": 24})
    stages = [{"name": f"stage.{name}", "unit": "ms"} for name in ("preprocess", "inference", "postprocess")]
    end = jetson.records.pop()
    jetson.add("channels", group=3, channels=stages)
    jetson.add("samples", rows=[[3, end["t"], 6, 10, 25]])
    jetson.records.append(end)
    return jetson, Truth("outside-network", words=("76%", "NMS"))


@scenario
def a_log_of_a_hot_board(rng):
    jetson = Jetson(rng, NANO, like_a_log)
    jetson.hold(20, jetson.working())
    jetson.hold(15, {**jetson.working(), **HOT, "gpu.clock": 614})
    return jetson, Truth("thermal-throttle", (20, 35), ("not recorded",))


@scenario
def a_log_of_a_swapping_board(rng):
    jetson = Jetson(rng, NANO, like_a_log)
    jetson.hold(10, jetson.working())
    for tick in range(50):
        jetson.hold(0.2, {**jetson.working(), "ram.available": 90, "swap.used": 5 * tick})
    return jetson, Truth("memory-pressure", (10, 20))


@scenario
def a_log_of_a_hot_board_at_full_clock(rng):
    jetson = Jetson(rng, NANO, like_a_log)
    jetson.hold(20, {**jetson.working(), **HOT})
    jetson.hold(10, HOT)
    return jetson, Truth("thermal-throttle", (0, 20), confidence="possible")


# Stalls beside something that only looks like their cause.


def stalled(jetson, normal):
    start_s, _ = with_spell(jetson, {"step_ms": 85, **normal}, STALL, length_s=0.2)
    return jetson, Truth("unexplained", (start_s, start_s + 1.5))


@scenario
def negative_clocks_follow_a_stall(rng):
    return stalled(Jetson(rng, NANO), {})


@scenario
def negative_a_stall_on_a_hot_board(rng):
    return stalled(Jetson(rng, NANO), {"temp.gpu": 94})


@scenario
def negative_a_stall_with_full_swap(rng):
    return stalled(Jetson(rng, NANO), {"swap.used": 1982, "ram.available": 250})


@scenario
def negative_a_stall_beside_rare_current_spikes(rng):
    return stalled(Jetson(rng, ORIN), {"overcurrent.oc3": 1})


@scenario
def negative_a_stall_without_sensors(rng):
    return stalled(Jetson(rng, NANO, lambda channel: False), {})


# Healthy runs.


def even(jetson, spell):
    with_spell(jetson, {"step_ms": 85}, spell)
    return jetson, Truth()


@scenario
def negative_hot_but_not_throttled(rng):
    jetson = Jetson(rng, NANO)
    jetson.run(RESNET, 20, {"step_ms": 85, "temp.gpu": 94})
    return jetson, Truth()


@scenario
def negative_a_log_of_an_orin_below_its_throttle_point(rng):
    jetson = Jetson(rng, ORIN, like_a_log)
    jetson.hold(10, jetson.working())
    jetson.hold(20, {**jetson.working(), "temp.gpu": 90, "gpu.clock": 1122})
    return jetson, Truth()


@scenario
def negative_a_script_validates_between_epochs(rng):
    jetson = Jetson(rng, NANO)
    with_spell(jetson, {"step_ms": 85}, {"pause_ms": 5000}, SCRIPT, length_s=0.2)
    return jetson, Truth()


@scenario
def negative_a_script_buffers_its_output(rng):
    jetson = Jetson(rng, NANO)
    jetson.run(SCRIPT, 0, {}, {"start-up": 14})
    jetson.records.pop()
    for wait_s in (0, 12.8, 12.8, 12.8):
        jetson.hold(wait_s, jetson.working())
        jetson.add("steps", dt=[0] * 150, ns=[85_000_000] * 150)
    jetson.add("case_end", status="ok")
    return jetson, Truth()


@scenario
def negative_a_little_gpu_work_now_and_then(rng):
    jetson = Jetson(rng, NANO)
    jetson.run({**RESNET, "fps": 1}, 20, {"step_ms": 20, "pause_ms": 980, "gpu.load": 1.8})
    return jetson, Truth()


@scenario
def negative_clocks_move_and_latency_does_not(rng):
    jetson = Jetson(rng, TX1)
    states = [{"step_ms": 30, "gpu.clock": mhz, "cpu0.clock": 1479 * mhz / 998} for mhz in (998, 768, 460, 230)]
    jetson.run(RESNET, 20, in_turns(rng, states, 0.5))
    return jetson, Truth()


@scenario
def negative_no_sensor_at_all(rng):
    return even(Jetson(rng, NANO, lambda channel: False), {})


@scenario
def negative_full_swap_without_traffic(rng):
    jetson = Jetson(rng, NANO)
    jetson.run(RESNET, 20, {"step_ms": 85, "swap.used": 1982, "ram.available": 250})
    return jetson, Truth()


@scenario
def negative_throttling_that_slows_nothing(rng):
    return even(Jetson(rng, NANO), {**HOT, "throttle.gpu-balanced": 1, "gpu.clock": 844})


@scenario
def negative_current_spikes_that_slow_nothing(rng):
    return even(Jetson(rng, ORIN), {"overcurrent.oc3": 2})


@scenario
def negative_a_neighbour_on_a_spare_core_pages_behind_its_limit(rng):
    jetson = Jetson(rng, ORIN)
    neighbour = {"others": 100, "faults.refault": 9000, "faults.major": 9000}
    processes = [{"name": "postgres", "cpu_percent": 98, "rss_kib": 200_000}]
    jetson.run(RESNET, 20, {"step_ms": 7, "processes": processes, **neighbour})
    return jetson, Truth()


@scenario
def negative_a_cap_that_is_not_reached(rng):
    jetson = Jetson(rng, ORIN_AT_30W)
    jetson.run({**RESNET, "fps": 5}, 10, {"step_ms": 20, "pause_ms": 180, "gpu.load": 10, "gpu.clock": 306})
    return jetson, Truth()


@scenario
def negative_fp16_gains(rng):
    jetson = Jetson(rng, TX1)
    lenet_in_both(jetson, 0.4)
    return jetson, Truth()


if __name__ == "__main__":
    globals()[sys.argv[1]](random.Random(0))[0].save(Path(sys.argv[2]))
