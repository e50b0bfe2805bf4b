// The WebSocket to the relay that this site was built with.
"use strict";

function createNetwork(send) {
  const named = (name) => document.querySelector(`meta[name="tetraglow-${name}"]`)?.content ?? "";
  const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
  const RETRY_MS = 3100;
  let socket = null;

  function disconnect() {
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
  }

  function closed(code) {
    send("SocketClosed", code);
    // A hidden page has no frames, and needs one to try again.
    if (document.hidden) setTimeout(send, RETRY_MS, "Wake");
  }

  function connect(url) {
    disconnect();
    try {
      socket = new WebSocket(url);
    } catch {
      return void setTimeout(closed, 0, 1006); // Such as ws: from an https: page.
    }
    socket.binaryType = "arraybuffer";
    socket.onopen = () => send("SocketOpened");
    socket.onclose = (event) => closed(event.code);
    socket.onmessage = ({ data }) => {
      const isText = typeof data === "string";
      send("SocketMessage", isText ? data : decoder.decode(data), !isText);
    };
  }

  return {
    relay: () => named("relay"),
    sharedPage: () => named("page") || (/^https?:/.test(location.href) ? location.href.split(/[?#]/)[0] : ""),
    connect,
    disconnect,
    transmit(text, binary) {
      if (socket?.readyState === WebSocket.OPEN) socket.send(binary ? encoder.encode(text) : text);
    },
  };
}
