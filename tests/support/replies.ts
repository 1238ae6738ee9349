// What a lender might answer, written apart from the mock's fixtures.
import { ok } from './recordingLender';

export const offer = (changes = {}) =>
  ok({
    productName: 'Quick Loan',
    amount: 150000,
    periods: 91,
    termUnit: 1,
    pRateDsc: '2% a month',
    details: [{ text: 'India line', value: 'A' }],
    detail1: [{ text: 'First line', value: 'B' }],
    detail2: [{ text: 'Second line', value: 'C' }],
    repay_plans: [
      {
        title: 'Only payment',
        description: 'All of it',
        amount: '159000.00',
        pay_time: '2022-02-10 10:34:33',
      },
    ],
    isPopType: 0,
    ...changes,
  });

export const agreements = ok([{ title: 'Terms' }, { title: 'Mandate' }]);

export const loan = (changes = {}) =>
  ok({
    orderStatus: 174,
    noticeStatusText: 'Status title',
    noticeDesText: 'Status text',
    productName: 'Quick Loan',
    userOrderDetail: { detail: [{ text: 'Principal', value: 'Rp1.500.000' }] },
    recProducts: [{ id: 9, productName: 'Other Loan', productLogo: '/logo.png' }],
    isDelay: '0',
    isScore: '0',
    ...changes,
  });

export const period = (periodNo: number, totalAmount: unknown, changes = {}) => ({
  periodNo,
  totalAmount,
  canClick: 1,
  check: 0,
  periodStatus: 100,
  repayDes: `note ${periodNo}`,
  dueTime: `2027-0${periodNo}-15`,
  ...changes,
});

export const plan = (pending: object[], paid: object[] = []) =>
  ok({ productName: 'Quick Loan', repayPlanDetail: { repayWaitDetail: pending, repayYetDetail: paid } });

export const bill = (changes = {}) =>
  ok({
    productName: 'Quick Loan',
    delayShouldPayAmount: 'Rp 117.000',
    delayExpiryTime: '2027-01-04',
    orderDetail: {
      detail: [
        { text: 'Fee', value: '75.000' },
        { text: 'Fine', value: '0' },
        { text: 'Stamp', value: '' },
      ],
    },
    telephone: '021 555',
    ...changes,
  });

export const account = (changes = {}) =>
  ok({
    amount: 840500,
    vcode: '0012345678',
    cardNo: 'B-77',
    payType: 1,
    payCode: 'BCA',
    specificNum: 'ATM',
    payStep: [{ name: 'At an ATM', steps: ['Insert the card', 'Pay'] }],
    ...changes,
  });

export const banks = ok([
  { bankName: 'BCA', methods: ['ATM', 'Mobile'] },
  { bankName: 'BNI', methods: ['Teller'] },
]);
