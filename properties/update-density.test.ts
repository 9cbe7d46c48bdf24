import { describe } from 'vitest';
import { INTERPOLATION_CLAIMS } from '../src/claims/paper/interpolation.js';
import { itHolds } from './suite.js';

describe('the density after a step, and along its interpolation', () => itHolds(INTERPOLATION_CLAIMS));
