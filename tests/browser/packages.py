"""Tools from npm that only tests and benchmarks use."""

import shutil
import subprocess


def npm_install(folder, *packages):
    """Install into a scratch folder, and give its node_modules."""
    assert shutil.which("npm"), "These tests need Node.js and npm."
    options = [
        "--no-package-lock",
        "--no-audit",
        "--no-fund",
        "--ignore-scripts",
        "--loglevel=error",
    ]
    subprocess.run(["npm", "install", "--prefix", folder, *options, *packages], check=True)
    return folder / "node_modules"
