import { describe } from 'vitest';
import { VALUE_CLAIMS } from '../src/claims/paper/values.js';
import { itHolds } from './suite.js';

describe('bounds for every policy', () => itHolds(VALUE_CLAIMS));
