import { describe } from 'vitest';
import { CALCULUS_CLAIMS } from '../src/claims/paper/calculus.js';
import { itHolds } from './suite.js';

describe('occupancy, the performance difference and the first variation', () => itHolds(CALCULUS_CLAIMS));
