"""What every pool on this machine promises."""

import os
import time
from itertools import count, islice

import cv2
import psutil
import pytest

from docsynth import DocsynthError
from docsynth.io.omissions import Omissions, UnskippableError
from docsynth.parallel import Processes, Threads, WorkerDied, map_pages, stop_if_cancelled

POOLS = [(Threads, 1), (Threads, 3), pytest.param(Processes, 2, marks=pytest.mark.slow)]


@pytest.mark.parametrize(("kind", "size"), POOLS)
def test_results_come_in_order_from_an_endless_stream_and_bad_pages_are_skipped(kind, size):
    def work(number):
        time.sleep(0.002 * (number % 3))
        if number == 4:
            raise DocsynthError("page 4 is torn")
        return -number

    def stopping(number):
        raise UnskippableError("the shard is damaged")

    taken, omissions = count(), Omissions()
    with kind(size) as pool:
        results = list(islice(map_pages(pool, work, taken, 1000, omissions, batch=2), 20))
        with pytest.raises(DocsynthError, match="shard is damaged"):
            list(map_pages(pool, stopping, [1], 1, omissions))
        with pytest.raises(ZeroDivisionError):
            list(pool.map(lambda number: 1 / number, [0], 1))
    assert results == [(number, -number) for number in range(21) if number != 4]
    assert omissions.skipped == ["page 4 is torn"] and next(taken) < 60


@pytest.mark.slow
def test_a_dead_worker_names_its_page_and_no_process_is_left():
    before = set(psutil.Process().children())
    with pytest.raises(WorkerDied) as death, Processes(2) as pool:
        list(pool.map(lambda number: number == 7 and os._exit(9), range(20), 20, batch=3))
    assert death.value.item == 7
    assert not [
        child for child in set(psutil.Process().children()) - before if "tracker" not in str(child.cmdline())
    ]


def test_opencvs_threads_come_back_although_the_results_were_not_all_taken():
    cv2.setNumThreads(3)
    try:
        with Threads(2) as pool:
            results = pool.map(abs, range(50), 50)
            next(results)
        assert cv2.getNumThreads() == 3
    finally:
        cv2.setNumThreads(1)


def test_a_long_page_ends_when_its_pool_does():
    steps = []

    def work(length):
        for step in range(length):
            stop_if_cancelled()
            steps.append(step)
            time.sleep(0.01)

    with Threads(2) as pool:
        next(pool.map(work, [2, 1000], 2))
    assert len(steps) < 500
