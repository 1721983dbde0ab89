{ The coin game on a screen that crt clears. An argument makes it name the wrong winner. }
program Coins;
uses crt;
var
  left, take: integer;
  first: char;
  mine: boolean;
begin
  clrscr;
  write('Anzahl der Muenzen: ');
  readln(left);
  write('Wer beginnt (S/C)? ');
  readln(first);
  mine := upcase(first) = 'C';
  while left > 0 do
  begin
    if mine then
    begin
      take := left mod 4;
      if take = 0 then take := 1;
      textcolor(red);
      writeln('Der Computer nimmt ', take);
      normvideo
    end
    else
      repeat
        write('Noch ', left, ' da. Ihr Zug: ');
        readln(take)
      until (take in [1..3]) and (take <= left);
    left := left - take;
    mine := not mine
  end;
  if mine = (paramcount = 0) then writeln('Sie gewinnen.') else writeln('Der Computer gewinnt.');
  readkey
end.
