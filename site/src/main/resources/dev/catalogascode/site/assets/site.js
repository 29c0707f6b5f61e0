// The tree, search, and what diagrams do. Names and comments enter a page only as textContent.
'use strict';

(() => {
  const {up, page} = document.body.dataset;
  const MOST_RESULTS = 50;

  function add(parent, tag, className = '', text = '') {
    const element = parent.appendChild(document.createElement(tag));
    element.className = className;
    element.textContent = text;
    return element;
  }

  // The tree is built here, since in every page it would grow with the square of the project.
  function showTree(nav) {
    const governs = (object) => ['tag', 'policy', 'role'].includes(object.kind);
    const holds = (object) => ['catalog', 'schema'].includes(object.kind);
    const current = CATALOG_OBJECTS.find((object) => object.page === page);
    const children = new Map();
    for (const object of CATALOG_OBJECTS) {
      const parent = governs(object) ? object.kind : JSON.stringify(object.path.slice(0, -1));
      if (!children.has(parent)) {
        children.set(parent, []);
      }
      children.get(parent).push(object);
    }

    function link(parent, object) {
      const anchor = add(parent, 'a', object.kind, object.path.at(-1));
      anchor.href = up + object.page;
      anchor.title = `${object.kind} ${object.path.join('.')}`;
      if (object === current) {
        anchor.setAttribute('aria-current', 'page');
      }
    }

    function branch(parent, object) {
      const details = add(parent, 'details');
      link(add(details, 'summary'), object);
      const fill = () => {
        if (details.open && details.children.length === 1) {
          list(details, JSON.stringify(object.path));
        }
      };
      details.open = object.kind === 'catalog'
          || (!!current && object.path.every((part, i) => part === current.path[i]));
      details.addEventListener('toggle', fill);
      fill();
    }

    function list(parent, key) {
      const items = add(parent, 'ul');
      for (const object of children.get(key) ?? []) {
        (holds(object) ? branch : link)(add(items, 'li'), object);
      }
    }

    const groups = {Catalogs: '[]', Tags: 'tag', Policies: 'policy', Roles: 'role'};
    for (const [title, key] of Object.entries(groups)) {
      if (children.has(key)) {
        add(nav, 'h2', '', title);
        list(nav, key);
      }
    }
    const mark = nav.querySelector('[aria-current]');
    if (mark && mark.offsetTop > nav.clientHeight - 40) {
      nav.scrollTop = mark.offsetTop - nav.clientHeight / 2;
    }
  }

  const fold = (text) => text.normalize('NFD').replace(/[\u0300-\u036f]/g, '').toLowerCase();

  function searchEntries() {
    const entry = (kind, parent, name, address, comment, labels) => ({
      kind, parent, name, address, comment,
      own: fold(name), full: fold(parent + name), about: fold(`${comment} ${labels}`),
    });
    return CATALOG_OBJECTS.flatMap(({kind, path, page: address, comment, labels, columns}) => {
      const parent = path.slice(0, -1).map((part) => `${part}.`).join('');
      return [
        entry(kind, parent, path.at(-1), address, comment, labels),
        ...columns.map(([name, anchor, text, tags]) =>
          entry('column', `${path.join('.')}.`, name, `${address}#${anchor}`, text, tags)),
      ];
    });
  }

  // Every word has to match, and one of them more than the parents: else a table's name would
  // find all of its columns.
  function score(entry, words) {
    let total = 0;
    let matchesItself = false;
    for (const word of words) {
      const at = entry.full.lastIndexOf(word);
      const inName = at >= 0 && at + word.length > entry.full.length - entry.own.length;
      const inAbout = entry.about.includes(word);
      if (at < 0 && !inAbout) {
        return 0;
      }
      matchesItself ||= inName || inAbout;
      if (entry.full === word || entry.full.endsWith(`.${word}`)) {
        total += 16;
      } else if (inName) {
        total += entry.own.startsWith(word) ? 8 : 4;
      } else {
        total += 2;
      }
    }
    return matchesItself ? total + (entry.kind === 'column' ? 0 : 5) : 0;
  }

  function offerSearch(input, results) {
    let entries;
    let chosen = 0;
    const options = () => [...results.querySelectorAll('a')];

    function choose(number) {
      const all = options();
      chosen = (number + all.length) % all.length;
      all.forEach((option, i) => option.setAttribute('aria-selected', i === chosen));
      input.setAttribute('aria-activedescendant', all[chosen]?.id ?? '');
      all[chosen]?.scrollIntoView({block: 'nearest'});
    }

    function show(open) {
      results.hidden = !open;
      input.setAttribute('aria-expanded', open);
    }

    function search() {
      const words = fold(input.value).split(/\s+/).filter(Boolean);
      entries ??= searchEntries();
      const found = entries
          .map((entry) => ({entry, points: score(entry, words)}))
          .filter(({points}) => points > 0)
          .sort((a, b) => b.points - a.points);
      results.replaceChildren();
      found.slice(0, MOST_RESULTS).forEach(({entry}, i) => {
        const option = add(results, 'a');
        option.id = `result-${i}`;
        option.href = up + entry.address;
        option.setAttribute('role', 'option');
        add(option, 'span', `kind ${entry.kind}`, entry.kind);
        add(add(option, 'span', 'name', entry.parent), 'b', '', entry.name);
        add(option, 'span', 'comment', entry.comment);
      });
      if (found.length === 0) {
        add(results, 'p', '', 'Nothing matches.');
      } else if (found.length > MOST_RESULTS) {
        add(results, 'p', '', `${found.length - MOST_RESULTS} more. Add a word to narrow them.`);
      }
      show(words.length > 0);
      choose(0);
    }

    input.addEventListener('input', search);
    input.addEventListener('focus', search);
    input.addEventListener('keydown', (event) => {
      if (event.isComposing || results.hidden) {
        return;
      }
      if (event.key === 'ArrowDown' || event.key === 'ArrowUp') {
        event.preventDefault();
        choose(chosen + (event.key === 'ArrowDown' ? 1 : -1));
      } else if (event.key === 'Enter') {
        options()[chosen]?.click();
      } else if (event.key === 'Escape') {
        show(false);
      }
    });
    document.addEventListener('click', (event) => {
      if (event.target !== input) {
        show(false);
      }
    });
    document.addEventListener('keydown', (event) => {
      if (event.key === '/' && event.target !== input) {
        event.preventDefault();
        input.focus();
      }
    });
  }

  // Pointing at a row lights up all that leads to it and from it.
  function offerTracing(figure) {
    const arrows = [...figure.querySelectorAll('.arrow')];
    const slots = [...figure.querySelectorAll('[data-slot]')];
    // Such a row stands for many columns, so what enters it says nothing of what leaves.
    const folded = new Set([...figure.querySelectorAll('.more')].map((row) => row.dataset.slot));

    function light(start) {
      const lit = new Set();
      for (const [near, far] of start ? [['from', 'to'], ['to', 'from']] : []) {
        const reached = new Set([start]);
        for (const slot of reached) {
          lit.add(slot);
          if (slot !== start && folded.has(slot)) {
            continue;
          }
          for (const arrow of arrows.filter(({dataset}) => dataset[near] === slot)) {
            lit.add(arrow);
            reached.add(arrow.dataset[far]);
          }
        }
      }
      arrows.forEach((arrow) => arrow.classList.toggle('lit', lit.has(arrow)));
      slots.forEach((slot) => slot.classList.toggle('lit', lit.has(slot.dataset.slot)));
    }

    figure.addEventListener('pointerover', ({target}) =>
      light(target.closest('[data-slot]')?.dataset.slot));
    figure.addEventListener('pointerleave', () => light());
  }

  // A diagram that is larger than its frame starts at the page's own object, and can be shrunk.
  function offerZoom(figure) {
    if (figure.scrollWidth <= figure.clientWidth && figure.scrollHeight <= figure.clientHeight) {
      return;
    }
    const button = add(figure.parentNode, 'button', '', 'Show whole');
    figure.before(button);
    button.addEventListener('click', () => {
      button.textContent = figure.classList.toggle('whole') ? 'Full size' : 'Show whole';
    });
    const focus = figure.querySelector('.focus')?.getBoundingClientRect();
    if (focus) {
      const frame = figure.getBoundingClientRect();
      figure.scrollLeft = focus.x - frame.x - (frame.width - focus.width) / 2;
      figure.scrollTop = focus.y - frame.y - (frame.height - focus.height) / 2;
    }
  }

  showTree(document.getElementById('tree'));
  offerSearch(document.getElementById('search'), document.getElementById('results'));
  document.querySelectorAll('figure').forEach(offerTracing);
  document.querySelectorAll('figure').forEach(offerZoom);
})();
