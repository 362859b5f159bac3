"""A Dask cluster as an executor."""

from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager
from importlib import metadata
from importlib.util import find_spec
from typing import Any, NamedTuple

from analyzer import __version__, rules
from analyzer.errors import InputError, listed
from analyzer.simulation import work

DISTRIBUTION = "vehicle-balance-analyzer"
PATIENCE_SECONDS = 10


class Cluster(NamedTuple):
    executor: Executor
    threads: int


def _connect(address: str) -> Any:
    from distributed import Client

    try:
        client = Client(address, timeout=PATIENCE_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        cure = "Start one with `dask scheduler`, and give the address that it prints, such as tcp://localhost:8786."
        raise InputError(f"--scheduler {address}: no Dask scheduler answers there. {cure}") from error
    return client


def _check_workers(client: Any, address: str) -> None:
    # A worker without the analyzer cannot unpack one of its functions, so the first question is one of Python's own.
    questions: list[tuple[str, Any, str, str]] = [("the analyzer", metadata.version, DISTRIBUTION, __version__)]
    questions += [(f"the {game} rules", work.version, game, work.version(game)) for game in rules.names()]
    for what, question, argument, ours in questions:
        answers = client.run(question, argument, on_error="return")
        if others := [worker for worker, answer in answers.items() if answer != ours]:
            raise InputError(
                f"--scheduler {address}: there is another version of {what}, or none, on {listed(others, 'and', 3)}. "
                "Install the same version on every worker, and restart them."
            )


@contextmanager
def cluster(address: str) -> Iterator[Cluster]:
    """The workers of the scheduler at this address. Each task checks the rules again, for workers that join later."""
    if find_spec("distributed") is None:
        raise InputError('--scheduler needs Dask. Install the analyzer with its extra: pip install ".[cluster]".')
    from distributed import KilledWorker
    from distributed.comm import CommClosedError

    with _connect(address) as client:
        try:
            client.wait_for_workers(1, timeout=PATIENCE_SECONDS)
        except TimeoutError:
            raise InputError(f"--scheduler {address}: has no workers. Start some: dask worker {address}") from None
        _check_workers(client, address)
        try:
            yield Cluster(client.get_executor(pure=False), sum(client.nthreads().values()))
        except (KilledWorker, CommClosedError, CancelledError) as error:
            raise InputError(f"--scheduler {address}: the cluster failed. Check it, and run this again.") from error
