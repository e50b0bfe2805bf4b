"""Making the site: packing the game, compiling and trimming its libraries, filling in the page."""
