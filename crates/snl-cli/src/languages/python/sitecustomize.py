"""Python runs a module of this name at its start, before the driver or a whole program."""

import os
import sys

FOLDERS: "list[str]" = os.environ["SNL_FOLDERS"].split(os.pathsep)
# No file of the user's can hide these, even under plain Python.
LOADED_AT_START: "set[str]" = set(sys.modules)


def add_folders() -> None:
    """A student's modules hide the library's. Those that only lie beside a lone file do not."""
    if "SNL_IS_SUBMISSION" not in os.environ:
        sys.path += FOLDERS
        return
    from importlib.machinery import PathFinder

    sys.path[:0] = FOLDERS
    for name in set(sys.modules) - LOADED_AT_START:
        if "." not in name and PathFinder.find_spec(name, FOLDERS):
            del sys.modules[name]


if sys.platform != "win32":
    import faulthandler
    import signal

    faulthandler.register(signal.SIGQUIT, file=2)

# The driver and the search wait until they have their own imports.
if not sys.argv[0].endswith(("snl_driver.py", "snl_search.py")):
    if "SNL_IN_DETAIL" in os.environ:
        import snl_values

        sys.excepthook = snl_values.report_with_traceback
    add_folders()
    # Python leaves this as it is, so a whole program finds its files from its own path.
    sys.modules["__main__"].__file__ = os.environ["SNL_SOURCE"]
