"""Loading compiled code without losing hold of the clock.

Numba takes seconds to compile a kernel on its first use, and cannot look at a budget meanwhile. So
a thread does the compiling while the search's own thread keeps watch.
"""

import threading
from collections.abc import Callable
from typing import Self

from symfold.transport.search.watch import Watch

LOADING_SECONDS = 1.5  # a smaller budget of time or memory would go on loading Numba
LOADING_BYTES = 256 << 20
INTERPRETER_BYTES = 200 << 20  # Python with NumPy and Numba loaded
_POLL_SECONDS = 0.05


def can_afford_compiled(watch: Watch) -> bool:
    return watch.clock.remaining > LOADING_SECONDS and watch.budget.memory >= LOADING_BYTES


class Loading:
    """A thread that runs `warm_up`, which imports some kernels and calls each once.

    If the `with` block is left early, the thread compiles on for the next search, until the program
    ends. It is no daemon, since LLVM may crash if the process ends around it.
    """

    def __init__(self, warm_up: Callable[[], object], watch: Watch) -> None:
        self._warm_up = warm_up
        self._watch = watch
        self._abandoned = threading.Event()
        self._compiling = threading.Event()
        self._finished = threading.Event()
        self._error: Exception | None = None

    def __enter__(self) -> Self:
        self._watch.begin(
            "loading the compiled search (the first run compiles it, for some seconds)"
        )
        threading.Thread(target=self._work, name="symfold compiler", daemon=False).start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._abandoned.set()

    def is_done(self) -> bool:
        return self._finished.is_set()

    def must_compile(self) -> bool:
        """Wait until the kernels are loaded from disk, or turn out not to be there."""
        while not self._finished.wait(_POLL_SECONDS) and not self._compiling.is_set():
            self._watch.check()
        return not self.is_done()

    def wait(self) -> None:
        """Wait for the kernels. It raises at a limit."""
        while not self._finished.wait(_POLL_SECONDS):
            self._watch.check()
        if self._error:
            raise self._error

    def _work(self) -> None:
        try:
            _run_until_exit(self._warm_up, self._compiling, self._abandoned)
        except Exception as error:
            self._error = error
        finally:
            self._finished.set()


def _run_until_exit(
    warm_up: Callable[[], object], compiling: threading.Event, abandoned: threading.Event
) -> None:
    """Run `warm_up`, but give up between two compiler passes if only this thread is left."""
    from numba.core import event

    compiler = threading.current_thread()

    class ExitListener(event.Listener):
        def on_start(self, _: object) -> None:
            compiling.set()
            is_unwanted = abandoned.is_set() and not threading.main_thread().is_alive()
            if is_unwanted and threading.current_thread() is compiler:
                raise SystemExit

        def on_end(self, _: object) -> None:
            pass

    with event.install_listener("numba:run_pass", ExitListener()):
        warm_up()
