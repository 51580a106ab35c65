"""A Dask scheduler and its workers, on this machine's loopback."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager, suppress

import psutil

LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


@contextmanager
def dask(folder, *arguments):
    environment = os.environ | {"DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES": "1"}
    command = [sys.executable, "-m", "dask", *map(str, arguments), *LOOPBACK]
    process = psutil.Popen(command, cwd=folder, env=environment, stderr=subprocess.DEVNULL)
    try:
        yield
    finally:
        for member in (process, *process.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                member.kill()
        process.wait()


@contextmanager
def scheduler(folder, until):
    with dask(folder, "scheduler", "--port", 0, "--scheduler-file", file := folder / "scheduler.json"):
        until(lambda: file.exists() and file.read_text().endswith("}"))
        yield json.loads(file.read_text())["address"]
