"""The entry point for pygbag, and for a native window: `python main.py`."""

import asyncio

from game.app import main

asyncio.run(main())
