// Light or dark, which follows the system until the user switches it.

const root = document.documentElement;

/** 'light' or 'dark' if the user has chosen, and else nothing. */
export const chosenTheme = () => root.dataset.theme;

export function switchTheme() {
  const system = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
  localStorage.theme = root.dataset.theme = (chosenTheme() ?? system) === 'dark' ? 'light' : 'dark';
}

if (localStorage.theme) root.dataset.theme = localStorage.theme;
