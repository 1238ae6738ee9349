/** What the peers show: the lender's two answers. */
export interface Offer {
  productLogo: string;
  productName: string;
  amount: number;
  periods: number;
  pRateDsc: string;
  note: string;
  detail1: { text: string; value: string }[];
  detail2: { text: string; value: string }[];
  repay_plans: { title: string; description: string; amount: number; pay_time: string }[];
  agreements: { title: string }[];
}

export const rupiah = (amount: number): string => `Rp${String(amount).replace(/\B(?=(\d{3})+$)/g, '.')}`;
export const consentLabel = 'Saya telah membaca dan menyetujui perjanjian ini';

/** In the browser: the data that the server drew the page from. */
export const embedded = <Data>(): Data =>
  JSON.parse(document.getElementById('page')?.textContent ?? '') as Data;
