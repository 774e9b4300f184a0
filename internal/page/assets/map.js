// Views of the course from above. A line is x, y, x, y and so on.
function boundsOf(lines) {
  const b = { left: Infinity, right: -Infinity, bottom: Infinity, top: -Infinity };
  for (const line of lines) {
    for (let i = 0; i < line.length; i += 2) {
      [b.left, b.right] = [Math.min(b.left, line[i]), Math.max(b.right, line[i])];
      [b.bottom, b.top] = [Math.min(b.bottom, line[i + 1]), Math.max(b.top, line[i + 1])];
    }
  }
  return b;
}

class View {
  // Clears the canvas, and fits the bounds into it.
  constructor(canvas, b) {
    [this.width, this.height] = [canvas.clientWidth, canvas.clientHeight];
    [canvas.width, canvas.height] = [this.width * devicePixelRatio, this.height * devicePixelRatio];
    this.pen = canvas.getContext("2d");
    this.pen.scale(devicePixelRatio, devicePixelRatio);
    this.pen.lineJoin = "round";
    this.scale = 1 / (Math.max((b.right - b.left) / (this.width - 40), (b.top - b.bottom) / (this.height - 56)) || 1);
    this.middle = [(b.left + b.right) / 2, (b.bottom + b.top) / 2];
  }

  at(x, y) {
    return [this.width / 2 + (x - this.middle[0]) * this.scale, this.height / 2 - (y - this.middle[1]) * this.scale];
  }

  stroke(colour, width, opacity, dashes, trace) {
    Object.assign(this.pen, { strokeStyle: colour, fillStyle: colour, lineWidth: width, globalAlpha: opacity });
    this.pen.setLineDash(dashes);
    this.pen.beginPath();
    trace(this.pen);
    if (width) this.pen.stroke();
    else this.pen.fill();
  }

  line(line, colour, width, opacity = 1, dashes = []) {
    this.stroke(colour, width, opacity, dashes, (pen) => {
      for (let i = 0; i < line.length; i += 2) pen.lineTo(...this.at(line[i], line[i + 1]));
    });
  }

  // A width of 0 fills the circle.
  circle(point, radius, colour, width, opacity = 1, dashes = []) {
    this.stroke(colour, width, opacity, dashes, (pen) => pen.arc(...this.at(...point), radius, 0, 2 * Math.PI));
  }

  scaleBar() {
    const room = 90 / this.scale;
    const decade = 10 ** Math.floor(Math.log10(room));
    const length = decade * [5, 2, 1].find((factor) => factor * decade <= room * 1.001);
    const y = this.height - 12;
    this.stroke(theme("quiet"), 2, 1, [], (pen) => {
      pen.moveTo(12, y);
      pen.lineTo(12 + length * this.scale, y);
    });
    this.pen.font = "12px system-ui";
    this.pen.fillText(`${rough(length)} ${data.unit}`, 18 + length * this.scale, y + 4);
  }
}

if (data.paths) {
  const routeColours = ["#d55e00", "#0072b2", "#009e73", "#cc79a7", "#e69f00"];
  keepDrawn(() => {
    const view = new View(byId("map"), boundsOf(data.paths));
    for (const path of data.paths) view.line(path, theme("path"), 1, Math.max(0.8 / Math.sqrt(1 + data.paths.length / 12), 0.2));
    for (const [i, route] of [...(data.routes ?? []).entries()].reverse()) view.line(route, routeColours[i] ?? "#56b4e9", 2.5);
    view.scaleBar();
  });
}
