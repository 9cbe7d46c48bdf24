import { describe } from 'vitest';
import { BELLMAN_CLAIMS } from '../src/claims/paper/bellman.js';
import { itHolds } from './suite.js';

describe('soft values, and the contraction of the Bellman operators', () => itHolds(BELLMAN_CLAIMS));
