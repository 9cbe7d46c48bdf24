import { expect, test } from 'vitest';
import { JUNIT_FILE, junitXml } from './junit.js';

test('counts each kind of case', () => {
  const cases = [{ name: 'a' }, { name: 'b', failure: 'no' }, { name: 'c', error: '' }];
  expect(junitXml([{ name: 'suite', cases }])).toContain(
    '<testsuite name="suite" tests="3" failures="1" errors="1" skipped="0" time="0.000">',
  );
});

test('markup and control characters stay text', () => {
  const failure = '"/><x>]]>]]>&amp;\n\u001b[31m\u0000 \ud800 τ😀';
  const xml = junitXml([{ name: '<s>', cases: [{ name: '\u0007', failure }] }]);
  expect(xml).toContain('classname="&lt;s>" name="\\u0007"');
  expect(xml).toContain('message="&quot;/>&lt;x>]]>]]>&amp;amp;&#xA;\\u001b[31m\\u0000 \\ud800 τ😀"');
});

test('the text of a failure is its body too', () => {
  expect(junitXml([{ name: 's', cases: [{ name: 'a', failure: 'x < 1\n]]>]]>&amp;' }] }])).toContain(
    '>x &lt; 1\n]]&gt;]]&gt;&amp;amp;</failure>',
  );
});

test('names are unique across suites, and the cases share the time', () => {
  const suite = { name: 'wpg run', seconds: 3, cases: [{ name: 'a' }, { name: 'a #2' }] };
  const xml = junitXml([suite, suite]);
  const names = [...xml.matchAll(/ name="(a[^"]*)" time="1.500"/g)].map(([, name]) => name);
  expect(names).toEqual(['a', 'a #2', 'a #3', 'a #2 #2']);
  expect(JUNIT_FILE.isOurs(xml)).toBe(true);
  expect(JUNIT_FILE.isOurs(xml.replace(/ time="[^"]*"/g, ''))).toBe(true);
});
