/** Runs the manual: every `wpg` line of its sh blocks, and every YAML example. Checks its links and paths. */
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { marked } from 'marked';
import { beforeAll, describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { parseProblem, problemFromData } from '../src/problem/read.js';
import { parseYaml } from '../src/problem/yaml.js';
import { readConjecture } from '../src/verify/files/conjecture.js';
import { readCounterexample } from '../src/verify/files/counterexample.js';
import { MAIN, scratchFolder } from '../test/support.js';

const PAGES = ['.', 'docs'].flatMap((folder) =>
  readdirSync(folder).flatMap((name) => (name.endsWith('.md') ? join(folder, name) : [])),
);

const FOLDERS = readdirSync('.', { withFileTypes: true })
  .filter((entry) => entry.isDirectory() && !['.git', 'dist', 'node_modules'].includes(entry.name))
  .map(({ name }) => name);
const FILES = FOLDERS.flatMap((folder) =>
  readdirSync(folder, { recursive: true }).map((path) => join(folder, path)),
);
const WRITTEN_BY_COMMANDS = /reports\/(latest|counterexamples)/;

/** What an example may leave out when it shows one part of a problem. */
const REST_OF_A_PROBLEM = { states: 6, gamma: 0.9, tau: 1, beta: 1, reward: 0 };

function shell(line, cwd?) {
  const env = { ...process.env, NODE: process.execPath, MAIN };
  return spawnSync('sh', ['-c', `wpg() { "$NODE" "$MAIN" "$@"; }\n${line}`], { cwd, env, encoding: 'utf8' });
}

function tokensOf(page, ...types) {
  const tokens = [];
  marked.walkTokens(marked.lexer(readFileSync(page, 'utf8')), (token) => {
    if (types.includes(token.type)) tokens.push(token);
  });
  return tokens;
}

function load(text, page) {
  const data = parse(text);
  if ('case' in data) return readCounterexample(parseYaml(text, page));
  if ('claim' in data) return readConjecture(parseYaml(text, page));
  return 'gamma' in data ? parseProblem(text, page) : problemFromData({ ...REST_OF_A_PROBLEM, ...data });
}

function examplesOf(page) {
  const textsIn = (language) =>
    tokensOf(page, 'code').flatMap(({ lang, text }) => (lang === language ? text : []));
  const lines = textsIn('sh').flatMap((text) => text.replaceAll('\\\n', ' ').match(/^wpg .*/gm) ?? []);
  return { page, examples: textsIn('yaml'), lines };
}

const MANUAL = PAGES.map(examplesOf).filter(({ examples, lines }) => examples.length + lines.length > 0);

describe.each(MANUAL)('$page', ({ page, examples, lines }) => {
  const scratch = scratchFolder();
  beforeAll(() => {
    cpSync('fixtures', join(scratch, 'fixtures'), { recursive: true });
    cpSync('reports', join(scratch, 'reports'), {
      recursive: true,
      filter: (path) => !WRITTEN_BY_COMMANDS.test(path),
    });
    // An example that opens with a file's name, as a comment, is that file for the page's commands.
    for (const text of examples) {
      const name = /^# ([\w/-]+\.yaml)/.exec(text)?.[1];
      if (!name) continue;
      mkdirSync(dirname(join(scratch, name)), { recursive: true });
      writeFileSync(join(scratch, name), text);
    }
  });

  it.each(examples)('loads YAML example %$', (text) => {
    expect(() => load(text, page)).not.toThrow();
  });

  it.each(lines)('%s', (line) => {
    const { status, stderr } = shell(line, scratch);
    expect(stderr).not.toMatch(/^ +at /m);
    expect(status, stderr).toBe(Number(/# exit (\d)/.exec(line)?.[1] ?? 0));
  });
});

it('gives an example under --help for every command', () => {
  const commands = shell('wpg --help')
    .stdout.split('Commands:')[1]
    .match(/(?<=^ {2})(?!help)[a-z]+/gm);
  expect(commands).toEqual(expect.arrayContaining(['check', 'report']));
  for (const command of commands)
    expect(shell(`wpg ${command} --help`).stdout).toContain(`Examples:\n  wpg ${command}`);
});

/** The ids that GitHub gives to a page's headings. */
function anchorsOf(page) {
  return tokensOf(page, 'heading').map(({ text }) =>
    text
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );
}

function isBrokenLink(href, page) {
  if (URL.canParse(href)) return false;
  const [path, anchor] = href.split('#');
  const target = path ? join(dirname(page), path) : page;
  return !existsSync(target) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
}

// The changelog names files as they were.
describe.each(PAGES.filter((page) => page !== 'CHANGELOG.md'))('%s names only what exists', (page) => {
  const code = tokensOf(page, 'code', 'codespan').flatMap(({ text }) => text.match(/[\w.*/-]+/g) ?? []);

  it('in its links', () => {
    const links = tokensOf(page, 'link', 'image').map(({ href }) => href);
    expect(links.filter((href) => isBrokenLink(href, page))).toEqual([]);
  });

  it('in its paths from the root', () => {
    const paths = code.filter((word) => FOLDERS.some((folder) => word.startsWith(`${folder}/`)));
    const named = paths.filter((path) => !WRITTEN_BY_COMMANDS.test(path) && !path.includes('*'));
    expect(named.filter((path) => !existsSync(path))).toEqual([]);
  });

  it('in its source files, given by the end of their path', () => {
    const names = code.filter((word) => /^\w[\w./-]*\.ts$/.test(word) && !existsSync(word));
    expect(names.filter((name) => !FILES.some((file) => file.endsWith(`/${name}`)))).toEqual([]);
  });
});
