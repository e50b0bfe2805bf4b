"""Waiting for the service worker, in any browser."""

# Resolves once a version is stored whose page contains `words`.
KEPT = """async (words = "") => {
    const home = new URL(".", location.href).href;
    for (let tries = 0; tries < 2000; tries++) {
        if ((await (await caches.match(home))?.text())?.includes(words)) return true;
        await new Promise(requestAnimationFrame);
    }
    throw new Error("The worker has stored no such version.");
}"""
