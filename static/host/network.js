// The WebSocket to the relay that this site was built with, and notes that outlive a reload.
"use strict";

function createNetwork(send) {
  const named = (name) => document.querySelector(`meta[name="tetraglow-${name}"]`)?.content ?? "";
  const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
  const RETRY_MS = 3100;
  // Frames of one tab share its sessionStorage.
  const place = Array.from({ length: parent.length }, (_, n) => parent[n]).indexOf(window);
  const keyOf = (name) => `tetraglow.${name}.${parent === window ? "top" : place}`;
  let socket = null;

  function disconnect() {
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
  }

  function closed(code) {
    send("socket", { code: "close", x: code });
    // A hidden page has no frames, and needs one to try again.
    if (document.hidden) setTimeout(send, RETRY_MS, "wake");
  }

  function connect(url) {
    disconnect();
    try {
      socket = new WebSocket(url);
    } catch {
      return void setTimeout(closed, 0, 1006); // Such as ws: from an https: page.
    }
    socket.binaryType = "arraybuffer";
    socket.onopen = () => send("socket", { code: "open" });
    socket.onclose = (event) => closed(event.code);
    socket.onmessage = ({ data }) => {
      const isText = typeof data === "string";
      send("socket", { code: isText ? "text" : "binary", text: isText ? data : decoder.decode(data) });
    };
  }

  return {
    relay: () => named("relay"),
    sharedPage: () => named("page") || location.href.split(/[?#]/)[0],
    connect,
    disconnect,
    transmit(text, binary) {
      if (socket?.readyState === WebSocket.OPEN) socket.send(binary ? encoder.encode(text) : text);
    },
    note(name, text) {
      try {
        sessionStorage.setItem(keyOf(name), text);
      } catch {
        // Storage is blocked: all that is lost is the seat after a reload.
      }
    },
    recall(name) {
      try {
        return sessionStorage.getItem(keyOf(name)) ?? "";
      } catch {
        return "";
      }
    },
  };
}
