import gc
import signal

# A shell starts a background job with Ctrl-C ignored, and the tests of Ctrl-C would then never end.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_finish():
    # The collected tests live to the end, so the garbage collector need not look at them again.
    gc.freeze()
