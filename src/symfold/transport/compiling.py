"""Loading compiled code without losing hold of the clock.

Numba takes seconds to compile a kernel on its first use, and cannot look at a budget meanwhile. So
a thread does the compiling while the search's own thread keeps watch.
"""

import threading
from collections.abc import Callable

from symfold.transport.watch import Watch

LOADING_SECONDS = 1.5  # a smaller budget of time or memory would go on loading Numba
LOADING_BYTES = 256 << 20
INTERPRETER_BYTES = 200 << 20  # Python with NumPy and Numba loaded
_POLL_SECONDS = 0.05


def can_afford_compiled(watch: Watch) -> bool:
    return watch.clock.remaining > LOADING_SECONDS and watch.budget.memory >= LOADING_BYTES


def load_kernels(warm_up: Callable[[], object], watch: Watch) -> None:
    """Run `warm_up`, which imports some kernels and calls each once, or raise at a limit.

    After a limit the thread compiles on, for the next search, until the program ends.
    """
    watch.begin("loading the compiled search (the first run compiles it, for some seconds)")
    abandoned = threading.Event()
    finished = threading.Event()
    errors: list[Exception] = []

    def work() -> None:
        try:
            _run_until_exit(warm_up, abandoned)
        except Exception as error:
            errors.append(error)
        finally:
            finished.set()

    # Not a daemon, since LLVM may crash if the process ends around it.
    threading.Thread(target=work, name="symfold compiler", daemon=False).start()
    try:
        while not finished.wait(_POLL_SECONDS):
            watch.check()
    finally:
        abandoned.set()
    if errors:
        raise errors[0]


def _run_until_exit(warm_up: Callable[[], object], abandoned: threading.Event) -> None:
    """Run `warm_up`, but give up between two compiler passes if only this thread is left."""
    from numba.core import event

    compiler = threading.current_thread()

    class ExitListener(event.Listener):
        def on_start(self, _: object) -> None:
            is_unwanted = abandoned.is_set() and not threading.main_thread().is_alive()
            if is_unwanted and threading.current_thread() is compiler:
                raise SystemExit

        def on_end(self, _: object) -> None:
            pass

    with event.install_listener("numba:run_pass", ExitListener()):
        warm_up()
