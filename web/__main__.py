"""`python -m web` is the `tetraglow` command, for where pip's scripts are not on PATH."""

from web.cli import main

raise SystemExit(main())
