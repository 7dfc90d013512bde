"""Python runs a module of this name at its start, before the driver or a whole program."""

import faulthandler
import os
import signal
import sys

# Last, so that a neighbour called queue.py cannot hide the library's.
sys.path += os.environ["SNL_FOLDERS"].split(os.pathsep)

if sys.platform != "win32":
    faulthandler.register(signal.SIGQUIT, file=2)
