"""`make gpu-check` reports on every step, whatever becomes of it."""

import runpy

from support.places import ROOT

CHECK = runpy.run_path(str(ROOT / "benchmarks/gpu_check.py"))


def step(title, code, seconds=60):
    return CHECK["Step"](title, ["-S", "-c", code], seconds)


def test_it_goes_on_past_steps_that_fail_crash_or_hang(tmp_path):
    steps = [
        step("fails", "raise ValueError('no kernels')"),
        step("crashes", "import os; os.kill(os.getpid(), 9)"),
        step("hangs", "import time; time.sleep(60)", seconds=0.1),
        step("skips", "print('7 skipped, 2 deselected in 0.1s')"),
        step("works", "print('679 images a second')"),
    ]
    assert not CHECK["run_steps"](steps, tmp_path / "report.md", 300)
    report = (tmp_path / "report.md").read_text()
    verdicts = [line.split(" | ")[1] for line in report.splitlines()[4:9]]
    assert verdicts == ["failed", "failed", "out of time", "skipped", "passed"]
    assert "ValueError: no kernels" in report and "679 images a second" in report


def test_no_step_starts_when_the_time_is_spent(tmp_path):
    assert not CHECK["run_steps"]([step("late", "print('ran')")], tmp_path / "report.md", 0)
    assert "ran" not in (tmp_path / "report.md").read_text()
