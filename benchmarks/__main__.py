"""python -m benchmarks [peers] [release] [rates] [growth] [stride] [--record]"""

import os
import shutil
import tempfile

import click

from benchmarks import report


def _peers() -> str:
    from benchmarks import ridge_peers, word_peers

    rows = [*ridge_peers.comparisons(), *word_peers.comparisons()]
    where = report.conditions("transformers", "minicons", "himalaya", "scikit-learn", "nltk")
    return f"{report.table(rows)}\n\n{where}"


@click.command()
@click.argument(
    "parts", nargs=-1, type=click.Choice(["peers", "release", "rates", "growth", "stride"])
)
@click.option("--record", is_flag=True, help="Put the figures on the book's page.")
def main(parts: tuple[str, ...], record: bool) -> None:
    """Measure on the CPU, with nothing in the cache. With no part named: the peers."""
    from benchmarks import growth, rates, release, stride
    from clozecortex._io.cache import cache_folder

    downloads = cache_folder() / "downloads"
    with tempfile.TemporaryDirectory() as cache:
        if downloads.is_dir():
            shutil.copytree(downloads, f"{cache}/downloads", ignore=shutil.ignore_patterns("*.gii"))
        os.environ |= {"CLOZECORTEX_CACHE": cache, "CLOZECORTEX_DEVICE": "cpu"}
        for part in parts or ["peers"]:
            modules = {"release": release, "rates": rates, "growth": growth, "stride": stride}
            text = modules[part].measure() if part in modules else _peers()
            click.echo(text)
            if record:
                report.record(part, text)


if __name__ == "__main__":
    main()
