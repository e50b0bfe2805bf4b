"""How blocks and wells look. A look is listed in catalogue.py."""
