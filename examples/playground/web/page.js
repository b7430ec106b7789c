// The calls that main.cpp declares. They draw on the 2D context in Module.context, and fill in the page.
mergeInto(LibraryManager.library, {
  $cssColour: function (paint) {
    return '#' + paint.toString(16).padStart(6, '0');
  },

  $contextIn__deps: ['$cssColour'],
  $contextIn: function (paint) {
    Module.context.fillStyle = cssColour(paint);
    return Module.context;
  },

  // Writing the same words again would make the browser lay out the page in every frame.
  $setWords: function (element, words) {
    const text = UTF8ToString(words);
    if (element.textContent !== text) {
      element.textContent = text;
    }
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
  canvas_text: function (x, baseline, words, paint, anchor) {
    const context = contextIn(paint);
    const text = UTF8ToString(words);
    context.fillText(text, x - anchor * context.measureText(text).width, baseline);
  },

  page_show_text__deps: ['$setWords', '$cssColour'],
  page_show_text: function (caption, paint, hint) {
    setWords(document.getElementById('caption'), caption);
    setWords(document.getElementById('hint'), hint);
    document.getElementById('caption').style.color = cssColour(paint);
  },

  page_show_control__deps: ['$setWords'],
  page_show_control: function (key, label, isSwitch, on, enabled) {
    const button = document.querySelector('button[value="' + String.fromCharCode(key) + '"]');
    setWords(button.lastElementChild, label);
    button.disabled = !enabled;
    if (isSwitch && button.getAttribute('aria-pressed') !== String(Boolean(on))) {
      button.setAttribute('aria-pressed', Boolean(on));
    }
  },
});
