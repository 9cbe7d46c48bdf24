import { expect, test } from 'vitest';
import { junitXml } from './junit.js';

test('counts each kind of case', () => {
  const cases = [{ name: 'a' }, { name: 'b', failure: 'no' }, { name: 'c', error: '' }];
  expect(junitXml([{ name: 'suite', cases }])).toContain(
    '<testsuite name="suite" tests="3" failures="1" errors="1" skipped="0">',
  );
});

test('markup and control characters stay text', () => {
  const failure = '"/><x>]]>]]>&amp;\n\u001b[31m\u0000 \ud800 τ😀';
  const xml = junitXml([{ name: '<s>', cases: [{ name: '\u0007', failure }] }]);
  expect(xml).toContain('classname="&lt;s>" name="\\u0007"');
  expect(xml).toContain('message="&quot;/>&lt;x>]]>]]>&amp;amp;&#xA;\\u001b[31m\\u0000 \\ud800 τ😀"');
});
