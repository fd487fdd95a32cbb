"""Runs a command and prints its peak memory in MiB."""

import os
import sys

_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print(usage.ru_maxrss >> (20 if sys.platform == "darwin" else 10))
sys.exit(status != 0)
