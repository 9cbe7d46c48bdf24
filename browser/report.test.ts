import { execSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { expect, it, onTestFinished } from 'vitest';
import { report } from '../src/api/report.js';
import { scratchFolder } from '../test/support.js';

const out = scratchFolder();

const OFFLINE = ['--disable-gpu', '--disable-quic', '--disable-background-networking'];

it('shows the report in Chromium, offline, on a desktop, on a phone and in print', async () => {
  const results = readdirSync('fixtures/results')
    .filter((name) => name.endsWith('.json'))
    .map((name) => join('fixtures/results', name));
  const address = pathToFileURL(report(results, { out }).report.files[0]).href;

  const executablePath =
    process.env.WPG_CHROMIUM ?? execSync('command -v chromium', { encoding: 'utf8' }).trim();
  const browser = await chromium.launch({ executablePath, args: OFFLINE });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const [requests, complaints] = [[], []];
  page.on('request', (request) => requests.push(request.url()));
  page.on('console', (message) => complaints.push(message.text()));
  await page.goto(address);

  const text = await page.locator('body').innerText();
  expect(text).toContain('<img src=x onerror=alert(1)>');
  expect(text).not.toMatch(/NaN|undefined|\[object/);
  expect(await page.locator('img, script').count()).toBe(0);

  for (const [width, media] of [
    [1200, 'screen'],
    [360, 'screen'],
    [680, 'print'],
  ] as const) {
    await page.setViewportSize({ width, height: 700 });
    await page.emulateMedia({ media });
    const boxesOf = (selector) =>
      page
        .locator(selector)
        .evaluateAll((elements) => elements.map((element) => element.getBoundingClientRect().toJSON()));
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    const [outcome] = await boxesOf('.outcome');
    expect(outcome.bottom).toBeLessThan(250);

    const plots = await boxesOf('svg');
    expect(plots.length).toBeGreaterThan(10);
    for (const plot of plots) expect(plot.width).toBeGreaterThan(150);

    // Without MathML layout, the two parts of a fraction would stand side by side.
    const [numerator, denominator] = await boxesOf('.chain mfrac > *');
    expect(numerator.bottom).toBeLessThanOrEqual(denominator.top);
  }

  const clippedInPrint = await page
    .locator('.display, .scroll')
    .evaluateAll((all) =>
      all.filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => box.textContent),
    );
  expect(clippedInPrint).toEqual([]);

  const colourOf = (selector) =>
    page
      .locator(selector)
      .first()
      .evaluate((link) => getComputedStyle(link).borderColor);
  expect(await colourOf('.link.vacuous')).not.toBe(await colourOf('.link.held'));
  expect([requests, complaints]).toEqual([[address], []]);
});
