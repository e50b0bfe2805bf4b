// The line to the other player: a WebSocket to this site's relay, or a WebRTC data channel.
"use strict";

function createNetwork(send) {
  const named = (name) => document.querySelector(`meta[name="tetraglow-${name}"]`)?.content ?? "";
  const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
  const [DROPPED, PAGE_CLOSED] = [1006, 4100];
  const RETRY_MS = 3100;
  const GATHER_MS = 4000;
  const KNOCK_MS = 2000;
  const MOST_KNOCKS = 450;
  const FAREWELL_MS = 2000;
  let line = null;
  let peer = null;
  let knocking = 0;

  function disconnect() {
    if (!line) return;
    line.onopen = line.onmessage = line.onclose = null;
    line.close();
    clearInterval(knocking);
    // Closing a channel lets its last words through. Closing the whole connection would not.
    if (peer) setTimeout(peer.close.bind(peer), FAREWELL_MS);
    line = peer = null;
  }

  function closed(code) {
    send("SocketClosed", code);
    // A hidden page has no frames, and needs one to try again.
    if (document.hidden) setTimeout(send, RETRY_MS, "Wake");
  }

  function listen() {
    line.binaryType = "arraybuffer";
    line.onopen = () => (clearInterval(knocking), send("SocketOpened"));
    line.onclose = (event) => closed(event.code ?? DROPPED);
    line.onmessage = ({ data }) => {
      const isText = typeof data === "string";
      send("SocketMessage", isText ? data : decoder.decode(data), !isText);
    };
  }

  function connect(url) {
    disconnect();
    try {
      line = new WebSocket(url);
      listen();
    } catch {
      setTimeout(closed, 0, DROPPED); // Such as ws: from an https: page.
    }
  }

  function transmit(text, binary) {
    if ([WebSocket.OPEN, "open"].includes(line?.readyState)) line.send(binary ? encoder.encode(text) : text);
  }

  /** Makes an invite or, given one, its reply. A server that does not answer is not waited for. */
  async function describe(invite) {
    disconnect();
    let own = null;
    try {
      own = peer = new RTCPeerConnection({ iceServers: JSON.parse(named("ice") || "[]") });
      line = own.createDataChannel("game", { negotiated: true, id: 0 });
      listen();
      own.onconnectionstatechange = () =>
        own === peer && own.connectionState === "failed" && line.readyState === "open" && closed(DROPPED);
      const gathered = new Promise((resolve) => {
        own.onicecandidate = ({ candidate }) => candidate || resolve();
        setTimeout(resolve, GATHER_MS);
      });
      if (invite) await own.setRemoteDescription({ type: "offer", sdp: invite });
      await own.setLocalDescription();
      await gathered;
      if (own === peer) send("Described", own.localDescription.sdp);
    } catch {
      if (own === peer) send("Described", "");
    }
    return own;
  }

  /**
   * A router lets the other side in only while this side is calling it. A browser stops calling
   * after 15 s, and a reply may take longer to be carried, so its routes are given again.
   */
  async function meet(isInvite, sdp, ...candidates) {
    const own = isInvite ? await describe(sdp) : peer;
    if (!isInvite) await own?.setRemoteDescription({ type: "answer", sdp }).catch(() => {});
    if (!own || own !== peer || line.readyState === "open") return;
    let knocks = 0;
    function knock() {
      if (++knocks === MOST_KNOCKS) clearInterval(knocking);
      // Under its old name, a route would be ignored.
      const renamed = candidates.map((candidate) => candidate.replace(":", `:${knocks}`));
      for (const candidate of renamed) own.addIceCandidate({ candidate, sdpMLineIndex: 0 }).catch(() => {});
    }
    knocking = setInterval(knock, KNOCK_MS);
    knock();
  }

  // A closed page is told from a lost line by its last word.
  addEventListener("pagehide", () => {
    if (peer) transmit('{"closed": true}', false);
    else line?.close(PAGE_CLOSED);
  });

  return {
    relay: () => named("relay"),
    reach: () => (!window.RTCPeerConnection ? "" : named("ice") ? "far" : "local"),
    sharedPage: () => named("page") || (/^https?:/.test(location.href) ? location.href.split(/[?#]/)[0] : ""),
    invite: () => void describe(""),
    meet: (...given) => void meet(...given),
    connect,
    disconnect,
    transmit,
  };
}
