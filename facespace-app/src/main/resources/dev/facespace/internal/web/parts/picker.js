// A field for a name that offers the people who are here already, however it is spelt.
import { get } from '../base/api.js';
import { ask } from '../base/dialog.js';
import { el } from '../base/dom.js';
import { icon } from '../base/icons.js';
import { live } from '../base/live.js';
import { plain } from '../base/words.js';
import { cover } from './directory.js';

const MOST_OFFERED = 6;

export class NamePicker {
  /** The option that the user has moved to, if any. */
  #chosen;

  /** With `onlyKnown`, no new name can be given. The people in `except` are not offered. */
  constructor(signal, { typed = '', onlyKnown = false, except = [], label = 'Name' } = {}) {
    Object.assign(this, { typed, onlyKnown, except, label });
    this.directory = live(() => get('directory', {}, signal), signal);
  }

  /** The same name in another spelling comes first, then a new one, then those that contain it. */
  #options() {
    const [typed, wanted] = [this.typed.trim(), plain(this.typed)];
    const people = (this.directory.value?.people ?? [])
      .filter(({ name }) => !this.except.includes(name) && plain(name).includes(wanted))
      .toSorted((a, b) => (b.name === typed) - (a.name === typed) || b.faces - a.faces);
    const same = people.filter(({ name }) => plain(name) === wanted);
    const isNew = typed && !this.onlyKnown && same[0]?.name !== typed;
    const others = people.filter((one) => !same.includes(one));
    return [...same, ...(isNew ? [{ name: typed }] : []), ...others].slice(0, MOST_OFFERED);
  }

  get #highlighted() {
    return this.#chosen ?? (this.typed.trim() ? 0 : -1);
  }

  /** Resolves to the choice as `{name, isKnown}`. */
  async choice() {
    await this.directory.loaded;
    if (this.directory.error) throw this.directory.error;
    const option = this.#options()[this.#highlighted];
    if (option) return { name: option.name, isKnown: 'cover' in option };
    throw new Error(this.typed.trim() ? `Nobody else is named ${this.typed}.` : 'Type a name.');
  }

  /** A click on an option submits the form around it. */
  view(settings = { autofocus: true }) {
    const options = this.#options();
    const oninput = ({ target }) => {
      [this.typed, this.#chosen] = [target.value, undefined];
    };
    const onkeydown = (event) => {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (!step) return;
      event.preventDefault();
      this.#chosen = Math.max(0, Math.min(options.length - 1, this.#highlighted + step));
    };
    const row = (option, i) =>
      el(
        'button',
        {
          key: option.name,
          id: `option-${i}`,
          type: 'button',
          role: 'option',
          tabindex: -1,
          'aria-selected': i === this.#highlighted,
          onclick: ({ currentTarget }) => {
            this.#chosen = i;
            currentTarget.form.requestSubmit();
          },
        },
        'cover' in option ? cover(option) : icon('add'),
        el('span', 'cover' in option ? option.name : `New name: ${option.name}`),
      );
    return el(
      '.picker',
      el('input', {
        type: 'text',
        role: 'combobox',
        value: this.typed,
        placeholder: this.label,
        maxlength: 200,
        autocomplete: 'off',
        'aria-label': this.label,
        'aria-expanded': true,
        'aria-controls': 'options',
        'aria-activedescendant': `option-${this.#highlighted}`,
        oninput,
        onkeydown,
        ...settings,
      }),
      el('', { id: 'options', role: 'listbox', 'aria-label': 'People' }, options.map(row)),
    );
  }
}

/** Asks for a person in a dialog, and runs `submit({name, isKnown})`. */
export function askForPerson({ title, words, yes, submit, ...settings }) {
  let picker;
  return ask({
    title,
    yes,
    content: ({ signal }) => [
      words && el('p.muted', words),
      (picker ??= new NamePicker(signal, settings)).view(),
    ],
    submit: async () => submit(await picker.choice()),
  });
}
