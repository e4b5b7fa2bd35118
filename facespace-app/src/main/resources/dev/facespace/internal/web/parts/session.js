// Signing in with the token, and out.
import { erase, request, url } from '../base/api.js';
import { el } from '../base/dom.js';
import { sync } from '../base/live.js';
import { setAddress } from '../base/router.js';
import { empty, field, input, notice } from '../base/ui.js';

let form = {};

async function signIn() {
  const typed = form.token.trim();
  const token = typed.match(/^http.*[?&]token=([\w-]+)/)?.[1] ?? typed;
  const headers = { Authorization: `Bearer ${token.replace(/[^!-~]/g, '?')}` };
  try {
    await request(url('session'), { method: 'POST', headers });
  } catch (error) {
    form.failure =
      error.status === 401 ? 'That is not the token. Copy it again, whole.' : error.message;
    return;
  }
  setAddress(`/${location.hash}`);
  await sync();
  form = {};
}

/** Loading the app afresh drops all that the tab holds. */
export const signOut = () => erase('session').then(() => location.reload());

const focusOnce = (element) => {
  if (form.element !== element) (form.element = element).focus();
};

export const signInView = () =>
  empty(
    'lock',
    'This gallery is private',
    'Open the address that Facespace printed when it last started, or paste its token here.',
    el(
      'form.stack',
      { onsubmit: signIn },
      field('Token', input(form, 'token', { type: 'password', required: true, after: focusOnce })),
      form.failure && notice(form.failure),
      el('button.button.primary', 'Open the gallery'),
    ),
  );
