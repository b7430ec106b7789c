// The drawing calls that main.cpp declares, on the 2D context that shell.html puts in Module.context.
mergeInto(LibraryManager.library, {
  $contextIn: function (paint) {
    Module.context.fillStyle = '#' + paint.toString(16).padStart(6, '0');
    return Module.context;
  },

  canvas_fill__deps: ['$contextIn'],
  canvas_fill: function (x, y, width, height, paint) {
    contextIn(paint).fillRect(x, y, width, height);
  },

  canvas_fill_convex__deps: ['$contextIn'],
  canvas_fill_convex: function (corners, count, paint) {
    const context = contextIn(paint);
    const numbers = HEAPF32.subarray(corners / 4, corners / 4 + 2 * count);
    context.beginPath();
    for (let i = 0; i < numbers.length; i += 2) {
      context.lineTo(numbers[i], numbers[i + 1]);
    }
    context.fill();
  },

  canvas_text__deps: ['$contextIn'],
  canvas_text: function (x, y, words, paint, anchor, height) {
    const context = contextIn(paint);
    const text = UTF8ToString(words);
    context.font = 1.3 * height + 'px monospace';
    context.fillText(text, x - anchor * context.measureText(text).width, y + 0.95 * height);
  },
});
