// Counts the built page's frames a second on a 1920x1080 soup, with a pixel for each cell, and times
// how long Pause takes on the largest soup.

import { launch, newProfile } from "./tests/chromium.js";
import { serve } from "./tests/server.js";
import { Visit } from "./tests/visit.js";

const [browser, server] = await Promise.all([launch(), serve()]);
// Tall enough to fit the soup between the controls.
const viewport = { width: 1960, height: 1260 };
const [url] = server.resolvedUrls.local;
const visit = await Visit.of(await newProfile(browser, url, { viewport }), url);

/** A frame counts if it shows a new generation. */
function framesPerSecond() {
  return visit.tab.evaluate(async () => {
    let frames = 0;
    const observer = new MutationObserver(() => frames++);
    observer.observe(document.getElementById("generation"), { childList: true });
    await new Promise((resolve) => setTimeout(resolve, 3000));
    observer.disconnect();
    return frames / 3;
  });
}

/** From the click until the worker has stopped and its last picture is shown. */
function millisecondsToPause() {
  return visit.tab.evaluate(async () => {
    const began = performance.now();
    document.getElementById("play").click();
    while (document.querySelector("canvas").ariaBusy === "true") {
      await new Promise(requestAnimationFrame);
    }
    return performance.now() - began;
  });
}

for (const [seed, [width, height]] of [
  [1920, 1080],
  [8192, 8192],
].entries()) {
  await visit.soup(width, height, "torus", seed);
  await visit.keys("]", "]");
  await visit.until("speed", /\d\/s/);
  const frames = (await framesPerSecond()).toFixed(1);
  const speed = await visit.text("speed");
  const pause = (await millisecondsToPause()).toFixed(0);
  console.log(`${width}x${height}: ${frames} frames/s at ${speed}, paused in ${pause} ms`);
}
await Promise.all([browser.close(), server.close()]);
