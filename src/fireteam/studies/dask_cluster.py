"""A study's runs on a Dask cluster, which is watched so that its faults are told in one line."""

import logging
import pickle
import pkgutil
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any, TypeVar

from fireteam.core.errors import InputError
from fireteam.scenario.rules import RULES_VERSION

Task = TypeVar("Task")
Result = TypeVar("Result")

_CONNECTING_SECONDS = 20
_SILENCE_SECONDS = 60  # A scheduler that takes longer to answer is taken for lost.
_FETCHING_SECONDS = 10
_CLOSING_SECONDS = 2
_WATCH_SECONDS = 1.0
_NAP_SECONDS = 0.05
# Workers look this up by a standard function, since they may be unable to load one of ours.
_THEIR_RULES = "fireteam.scenario.rules:RULES_VERSION"
# These print tracebacks when a scheduler is lost.
_DASKS_LOGS = ("distributed.client", "distributed.batched")

_log = logging.getLogger("fireteam")


@contextmanager
def dask_cluster(address: str) -> Iterator["DaskCluster"]:
    try:
        from distributed import Client
    except ImportError:
        raise InputError(
            "A scheduler needs Dask. Install the cluster extra: pip install '.[cluster]'"
        ) from None
    with _silenced(_DASKS_LOGS):
        try:
            client = Client(address, timeout=_CONNECTING_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(f"scheduler {address}: {error}. Is `dask scheduler` running there?") from None
        try:
            yield DaskCluster(client, address)
        finally:
            with suppress(OSError):
                client.close(timeout=_CLOSING_SECONDS)


@dataclass(frozen=True)
class _Call:
    """A call that is made by unpickling it, so that Dask itself handles only bytes.

    A worker that cannot unpickle a task dies unheard. This way it reports an error, and the scheduler needs
    no Fireteam.
    """

    function: Callable[[Any], Any]
    task: object

    def __reduce__(self) -> tuple[Any, ...]:
        return self.function, (self.task,)


class DaskCluster:
    """A connection to a scheduler. `threads` counts those of all its workers, when last looked at."""

    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address
        self._checked: set[str] = set()
        self._is_waiting, self._watched, self.threads = False, 0.0, 0
        self._watch()

    def results(self, function: Callable[[Task], Result], tasks: list[Task]) -> Generator[Result, None, None]:
        """The result for each task, in the order in which they finish."""
        from distributed.protocol.pickle import dumps

        parcels = [dumps(_Call(function, task)) for task in tasks]
        with self._reaching_the_scheduler():
            pending = {self._client.submit(pickle.loads, parcel, pure=False) for parcel in parcels}
        while pending:
            for future in [future for future in pending if future.done()]:
                for result in self._fetch(future):
                    pending.remove(future)
                    yield result
            if pending and time.monotonic() > self._watched + _WATCH_SECONDS:
                self._watch()
            time.sleep(_NAP_SECONDS)

    def _fetch(self, future: Any) -> list[Any]:
        """A finished run's result, or none if it was lost with its worker and is being played again."""
        from distributed import KilledWorker

        if future.status == "error":
            self._watch()  # A worker that has only just joined may be the cause.
            if isinstance(error := future.exception(), KilledWorker):
                raise OSError("several workers died on one run, perhaps for lack of memory") from error
            raise error
        with self._reaching_the_scheduler(), suppress(TimeoutError):
            return [future.result(timeout=_FETCHING_SECONDS)]
        return []

    def _watch(self) -> None:
        """Check each new worker, and say so when there are none. A queue may yet bring some."""
        with self._reaching_the_scheduler():
            threads = self._client.nthreads(callback_timeout=_SILENCE_SECONDS)
        if not threads and not self._is_waiting:
            _log.warning(
                "The scheduler has no workers, so the study waits for one. Start one with: dask worker %s",
                self._address,
            )
        self._is_waiting, self.threads = not threads, sum(threads.values())
        self._check_workers(sorted(threads.keys() - self._checked))
        self._watched = time.monotonic()

    def _check_workers(self, workers: list[str]) -> None:
        if not workers:
            return
        with self._reaching_the_scheduler():
            answers = self._client.run(pkgutil.resolve_name, _THEIR_RULES, workers=workers, on_error="return")
        for worker, answer in answers.items():
            if not isinstance(answer, OSError):  # One that has just died is no fault of the study's.
                _check_rules(worker, answer)
                self._checked.add(worker)

    @contextmanager
    def _reaching_the_scheduler(self) -> Iterator[None]:
        """Turn whatever Dask raises for a lost scheduler into one error."""
        lost = ConnectionError(f"the scheduler at {self._address} was lost")
        if self._client.status != "running":
            raise lost
        try:
            yield
        except OSError as error:
            raise lost from error
        except Exception as error:
            if self._client.status != "running":
                raise lost from error
            raise


def _check_rules(worker: str, answer: object) -> None:
    """Refuse a worker whose `answer` to the question of its rules version is an error, or another version."""
    advice = "Install the same release on every machine, and start the worker again."
    if isinstance(answer, Exception):
        raise InputError(f"worker {worker}: it cannot load Fireteam ({answer}). {advice}")
    if answer != RULES_VERSION:
        raise InputError(
            f"worker {worker}: its Fireteam has rules version {answer}, not {RULES_VERSION}. {advice}"
        )


@contextmanager
def _silenced(names: Iterable[str]) -> Iterator[None]:
    def drop(_: logging.LogRecord) -> bool:
        return False

    logs = [logging.getLogger(name) for name in names]
    for log in logs:
        log.addFilter(drop)
    try:
        yield
    finally:
        for log in logs:
            log.removeFilter(drop)
