/** The libraries that draw and typeset. They are slow to import and most programs write no report, so each loads on first use. */
import { createRequire } from 'node:module';
import type * as Plot from '@observablehq/plot';
import type Katex from 'katex';
import type * as Linkedom from 'linkedom';

const require = createRequire(import.meta.url);

export const loadPlot = (): typeof Plot => require('@observablehq/plot') as typeof Plot;
export const loadKatex = (): typeof Katex => require('katex') as typeof Katex;
export const loadLinkedom = (): typeof Linkedom => require('linkedom') as typeof Linkedom;
