import { describe } from 'vitest';
import { STABILITY_CLAIMS } from '../src/claims/paper/stability.js';
import { itHolds } from './suite.js';

describe('stability along a run', () => itHolds(STABILITY_CLAIMS));
