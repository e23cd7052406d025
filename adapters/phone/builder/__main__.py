"""`python -m renonce.adapters.phone.builder FOLDER PARTS`. What it fetches is kept in PARTS."""

import subprocess
import sys
from pathlib import Path

from renonce.adapters.phone.builder.site import build, gzipped_size

folder, parts = map(Path, sys.argv[1:])
try:
    build(folder, parts)
except (OSError, subprocess.CalledProcessError) as error:
    sys.exit(f"The app was not built. It needs Node.js 18, npm and pip. {error}")
print(f"{folder}: {gzipped_size(folder) / 1e6:.1f} MB gzipped")
