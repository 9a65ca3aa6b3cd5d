// Keeps the lobby screen current. Unlike a reload, a failed fetch leaves the last picture up, so
// the screen recovers by itself when the hub comes back.
"use strict";

const REFRESH_MS = 4000;
const REFRESHES_PER_BOARD = 3;
let refreshes = 0;

async function refresh() {
    const url = new URL(location.href);
    url.searchParams.set("turn", Math.floor(++refreshes / REFRESHES_PER_BOARD));
    try {
        const response = await fetch(url, {cache: "no-store"});
        if (!response.ok) {
            throw new Error(response.statusText);
        }
        const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
        document.querySelector("main").replaceWith(fresh.querySelector("main"));
        document.body.classList.remove("offline");
    } catch (error) {
        document.body.classList.add("offline");
    }
    setTimeout(refresh, REFRESH_MS);
}

setTimeout(refresh, REFRESH_MS);
