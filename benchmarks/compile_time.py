#!/usr/bin/env python3
"""Times the compiler on copies of a sample in one file, and prints a benchmark's result line.

The build copies this beside a file of the compiler's path and options, one in each line.
"""

import json
import subprocess
import sys
import time
from pathlib import Path


def main(sample: str, copies: int) -> None:
    command = Path(__file__).with_suffix(".command").read_text().splitlines()
    source = "#include <skerry/skerry.hpp>\n" + "".join(
        f"namespace copy{copy} {{\n#include <{sample}.cpp>\n}}\n" for copy in range(copies))
    start = time.perf_counter()
    subprocess.run([*command, "-std=c++20", "-O2", "-xc++", "-c", "-", "-o", "/dev/null"],
                   input=source, text=True, check=True)
    print(json.dumps({"count": copies, "seconds": time.perf_counter() - start}))


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
