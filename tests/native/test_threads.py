import signal
import threading
import time

import pytest

from pokerrules._native.threads import accumulate_chunks, map_chunks

each_thread_count = pytest.mark.parametrize("threads", [1, 3])


@each_thread_count
@pytest.mark.parametrize("count", [0, 1, 50])
def test_results_keep_the_order_of_the_chunks(threads, count):
    assert map_chunks(str, range(count), threads=threads) == [str(n) for n in range(count)]


def test_workers_run_at_once_each_with_its_own_scratch():
    together = threading.Barrier(3, timeout=10)

    def work(chunk, scratch):
        together.wait()
        scratch.append((threading.get_ident(), chunk))

    scratches = accumulate_chunks(work, range(12), list, threads=3)
    assert sorted(chunk for scratch in scratches for _, chunk in scratch) == list(range(12))
    assert [len({ident for ident, _ in scratch}) for scratch in scratches] == [1, 1, 1]


@each_thread_count
def test_progress_counts_up_on_the_calling_thread(threads):
    calls = []

    def progress(done, total):
        calls.append((done, total, threading.get_ident()))

    map_chunks(str, range(9), threads=threads, progress=progress)
    assert calls == [(done, 9, threading.get_ident()) for done in range(1, 10)]


@each_thread_count
@pytest.mark.parametrize("cause", ["chunk", "callback", "ctrl-c"])
def test_an_error_stops_the_work_and_leaves_no_thread(threads, cause):
    begun, ended = [], []

    def work(chunk):
        begun.append(chunk)
        try:
            time.sleep(0.002)
            if chunk == 5 and cause == "chunk":
                raise LookupError
            if chunk == 5 and cause == "ctrl-c":
                signal.raise_signal(signal.SIGINT)
        finally:
            ended.append(chunk)

    def progress(done, total):
        if done == 5 and cause == "callback":
            raise LookupError

    before = set(threading.enumerate())
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt if cause == "ctrl-c" else LookupError):
            map_chunks(work, range(5000), threads=threads, progress=progress)
    finally:
        signal.signal(signal.SIGINT, handler)
    assert len(begun) == len(ended) < 5000
    assert set(threading.enumerate()) <= before


def test_a_long_chunk_can_watch_for_the_stop():
    stop, together, told = threading.Event(), threading.Barrier(2, timeout=10), []

    def work(chunk, _):
        together.wait()
        if chunk == 0:
            raise LookupError
        told.append(stop.wait(10))

    with pytest.raises(LookupError):
        accumulate_chunks(work, range(2), list, threads=2, stop=stop)
    assert told == [True]
