/** Runs the manual: every `wpg` line of its sh blocks, and every YAML example. */
import { spawnSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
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

/** What an example may leave out when it shows one part of a problem. */
const REST_OF_A_PROBLEM = { states: 6, gamma: 0.9, tau: 1, beta: 1, reward: 0 };

function shell(line, cwd?) {
  const env = { ...process.env, NODE: process.execPath, MAIN };
  return spawnSync('sh', ['-c', `wpg() { "$NODE" "$MAIN" "$@"; }\n${line}`], { cwd, env, encoding: 'utf8' });
}

function blocksOf(page) {
  const blocks = [];
  marked.walkTokens(marked.lexer(readFileSync(page, 'utf8')), (token) => {
    if (token.type === 'code') blocks.push(token);
  });
  return blocks;
}

function load(text, page) {
  const data = parse(text);
  if ('case' in data) return readCounterexample(parseYaml(text, page));
  if ('claim' in data) return readConjecture(parseYaml(text, page));
  return 'gamma' in data ? parseProblem(text, page) : problemFromData({ ...REST_OF_A_PROBLEM, ...data });
}

function examplesOf(page) {
  const textsIn = (language) => blocksOf(page).flatMap(({ lang, text }) => (lang === language ? text : []));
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
      filter: (path) => !/latest|counterexamples/.test(path),
    });
    // An example that opens with a file's name, as a comment, is that file for the page's commands.
    for (const text of examples) {
      const name = /^# ([\w-]+\.yaml)/.exec(text)?.[1];
      if (name) writeFileSync(join(scratch, name), text);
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
