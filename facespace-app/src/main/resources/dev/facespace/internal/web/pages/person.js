// One person's photos and clips, and what can be done to their name.
import { post, server } from '../base/api.js';
import { change } from '../base/change.js';
import { ask } from '../base/dialog.js';
import { el } from '../base/dom.js';
import { personHref } from '../base/router.js';
import { backLink, button, heading, loaded } from '../base/ui.js';
import { count } from '../base/words.js';
import { Browser } from '../parts/browse.js';
import { merge } from '../parts/correct.js';
import { enrol } from '../parts/enrol.js';
import { acceptDrops, chooser, PICTURES } from '../parts/files.js';
import { askForPerson } from '../parts/picker.js';

const rename = (name) =>
  askForPerson({
    title: `Rename ${name}`,
    yes: 'Rename',
    typed: name,
    except: [name],
    submit({ name: to, isKnown }) {
      const next = () => personHref(to);
      return isKnown
        ? merge(name, to, next)
        : change(() => post('rename', { name, to }).then(() => `Renamed ${name} to ${to}.`), {
            next,
          });
    },
  });

const mergeAway = (name) =>
  askForPerson({
    title: `Who is also ${name}?`,
    words: 'For one person under two names. The name that you choose here stays.',
    yes: 'Continue',
    onlyKnown: true,
    except: [name],
    submit: ({ name: into }) => merge(name, into, () => personHref(into)),
  });

const forget = (name) =>
  ask({
    title: `Forget ${name}?`,
    content: () => [
      el(
        'p',
        'This erases the name and all their faces from the gallery, and cannot be undone. ' +
          'Your photos stay as they are.',
      ),
      server.fixedModel &&
        el('p.muted', 'This gallery has a fixed model, which keeps whatever it was trained on.'),
    ],
    yes: 'Forget',
    danger: true,
    submit: () =>
      change(() => post('forget', { name }).then(() => `Forgot ${name}.`), {
        next: () => '#/people',
      }),
  });

export function person(context) {
  const name = context.query.get('name');
  const browser = new Browser(context, { name });
  const add = (files) => enrol(files, name);
  acceptDrops(`Drop photos of ${name}`, add, context.signal);
  return () => [
    backLink('#/people'),
    loaded(browser.data, ({ unfiltered, added }) => [
      heading(
        name,
        `${count(unfiltered + added.length, 'face')}. Open one, or tick those that are wrong.`,
        chooser('Add photos', 'add', { accept: PICTURES, multiple: true }, add),
        button('Rename', 'edit', () => rename(name)),
        button('Merge', 'merge', () => mergeAway(name)),
        button('Forget', 'remove', () => forget(name), '.danger'),
      ),
      browser.view('Their faces are in the photos of another album.'),
    ]),
  ];
}
