// The start, once every part of the window has said what it watches.

document.body.classList.remove("loading");
for (const { redraw } of watchers) redraw();
readAddress();
