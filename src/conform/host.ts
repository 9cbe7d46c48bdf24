// The program that serves a JavaScript implementation over JSON lines: node host.js FILE.
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { askModule, criticNames } from './protocol.js';

// Standard output is kept for replies; what the implementation prints goes to standard error.
const send = process.stdout.write.bind(process.stdout);
process.stdout.write = process.stderr.write.bind(process.stderr);

const [file] = process.argv.splice(2);
const module = await import(pathToFileURL(file).href);
const hasNamedExports = 'step' in module || (criticNames(module).length > 0 && !module.default?.step);
const ask = askModule(hasNamedExports ? module : Object(module.default));

const untyped = (_: string, value: unknown): unknown =>
  ArrayBuffer.isView(value) ? Array.from(value as Float64Array) : value;

for await (const line of createInterface({ input: process.stdin })) {
  send(`\n${JSON.stringify(await ask(JSON.parse(line)), untyped)}\n`);
}
