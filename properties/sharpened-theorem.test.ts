import { describe } from 'vitest';
import { SHARPENED_CLAIMS } from '../src/claims/paper/sharpened.js';
import { itHolds } from './suite.js';

describe('the sharper statements S1-S6', () => itHolds(SHARPENED_CLAIMS));
