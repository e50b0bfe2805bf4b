"""Where devices, the engine and the view meet. A screen names the next only by its route."""
