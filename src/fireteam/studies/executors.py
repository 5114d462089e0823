"""The local processes in which a study's runs are played."""

import ctypes
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from contextlib import closing, contextmanager
from multiprocessing import Pipe, connection, resource_tracker
from typing import Any, ParamSpec, TypeVar

from fireteam.core.interrupts import ctrl_c_deferred

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


@contextmanager
def local_processes(count: int) -> Iterator[Executor]:
    """Workers that end with the `with` block, or with this process if it is killed."""
    with closing(_LocalPool(count)) as pool:
        yield pool


class _LocalPool(Executor):
    """Loky's pool, which unlike the standard library's needs no `__main__` guard.

    Ctrl-C is for the driver alone, and never comes in the middle of starting or stopping a worker.
    """

    def __init__(self, count: int) -> None:
        self._count = count
        self._pool: Any = None
        self._futures: list[Future[Any]] = []
        # Only the driver holds the writing end, so the system closes it however the driver ends.
        self._lifeline, self._drivers_end = Pipe(duplex=False)

    def submit(
        self, function: Callable[Arguments, Result], /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Future[Result]:
        with ctrl_c_deferred():
            if self._pool is None:
                self._start()
            self._futures.append(self._pool.submit(function, *args, **kwargs))
            return self._futures[-1]

    def close(self) -> None:
        with ctrl_c_deferred(), self._lifeline, self._drivers_end:
            # Stop workers through the pipe, since Loky's `kill_workers` prints a traceback for a cancelled
            # future.
            if not all(future.done() for future in self._futures):
                self._drivers_end.send_bytes(b"stop")
            if self._pool:
                self._pool.shutdown()
                _wait_for_queue_threads()

    def _start(self) -> None:
        from loky import ProcessPoolExecutor

        self._pool = ProcessPoolExecutor(self._count, initializer=_serve, initargs=(self._lifeline,))
        with _children_deaf_to_ctrl_c():
            self._pool.submit(os.getpid)  # The first task starts them all.


def _wait_for_queue_threads() -> None:
    """Loky does not. One that is cut off while it frees its semaphores makes Python warn of a leak."""
    for thread in threading.enumerate():
        if thread.name == "QueueFeederThread":
            thread.join(timeout=1)


@contextmanager
def _children_deaf_to_ctrl_c() -> Iterator[None]:
    """Make the processes that start in this block ignore Ctrl-C.

    A terminal sends it to workers too, even before they run our code, so they must inherit the setting.
    """
    if sys.platform == "win32":
        ctypes.windll.kernel32.SetConsoleCtrlHandler(None, True)
        try:
            yield
        finally:
            ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
    else:
        resource_tracker.ensure_running()  # Started later, it would unblock the signal.
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(lifeline: Any) -> None:
    """End this worker as soon as the driver writes to the pipe, or is gone."""

    def watch() -> None:
        connection.wait([lifeline])
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
