"""The options that spread a long run over processes or a cluster."""

import argparse
import os

from ohscript.cli.options.numbers import whole_number
from ohscript.play.workers.blocks import Workers

MOST_JOBS = 256


def add_worker_options(parser: argparse.ArgumentParser) -> None:
    where = parser.add_mutually_exclusive_group()
    where.add_argument(
        "--jobs",
        type=whole_number(0, MOST_JOBS),
        default=1,
        metavar="N",
        help="work in N processes; 0 uses every core (default: 1)",
    )
    where.add_argument(
        "--scheduler", metavar="ADDRESS", help="work on this Dask cluster, as in tcp://HOST:8786"
    )


def read_workers(arguments: argparse.Namespace) -> Workers:
    return Workers(arguments.jobs or os.cpu_count() or 1, arguments.scheduler)
