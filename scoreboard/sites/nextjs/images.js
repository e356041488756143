const sharp = require("sharp");

for (let n = 1; n <= 40; n++) {
  const background = { r: n * 6, g: 120, b: 40 };
  sharp({ create: { width: 80, height: 50, channels: 3, background } }).toFile(`public/fern${n}.png`);
}
